#pragma once

#include "core/base/error.h"
#include "core/results/comparison.h"

#include <iosfwd>

namespace ks {

/// The config to ship for one run.
struct Pick {
    SharedRun run;
    const Result* result = nullptr; ///< One of the run's, and ranked.
    double loss = 1;                ///< Its time over that of the run's winner.
    std::size_t ties = 0;
    std::vector<std::string> caveats;
};

struct NothingToShip : Error {
    explicit NothingToShip(const std::string& why) : Error(why + ", so nothing is shipped") {}
};

/// Each run's own winner. Throws NothingToShip.
std::vector<Pick> pickWinners(std::span<const SharedRun> runs);
/// The same config for every run. Throws NothingToShip.
std::vector<Pick> pickSingleChoice(const Comparison& comparison);

enum class ShipFormat { Header, Json };

/// Writes the picks by device and problem size, with their compile commands.
/// Throws Error, before it writes, for two runs of one device and size.
void ship(std::ostream& out, std::span<const Pick> picks, ShipFormat format);

} // namespace ks
