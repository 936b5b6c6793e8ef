#pragma once

#include "core/results/run_record.h"

#include <iosfwd>

namespace ks {

enum class ShipFormat { Header, Json };

/// The winner of each run, by device and problem size, with its compile command.
/// Throws Error, before it writes, for a run without a winner or two runs of one device and size.
void shipWinners(std::ostream& out, std::span<const SharedRun> runs, ShipFormat format);

} // namespace ks
