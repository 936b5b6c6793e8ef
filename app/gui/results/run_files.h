#pragma once

#include "core/results/ship.h"

#include <QString>

#include <functional>

class QWidget;

namespace ks::gui {

class Tasks;

/// Gives runs that no longer change. Called off the UI thread, as it may read the store.
using RunLoader = std::function<std::vector<SharedRun>()>;

/// A loader of these records as they are now, although they may grow.
RunLoader frozen(std::span<const SharedRun> records);

/// Recordings and run files; none if the user cancels.
std::vector<std::filesystem::path> askForRunFiles(QWidget* parent, const QString& title);
/// Writes the first of the runs as CSV, T4 or a run file.
void askToExport(QWidget* parent, Tasks& tasks, const QString& kernel, const RunLoader& load);
/// `pick` is called off the UI thread. `remark` follows the report of success.
void askToShip(QWidget* parent, Tasks& tasks, const QString& kernel, const std::function<std::vector<Pick>()>& pick,
               const QString& remark = {});

} // namespace ks::gui
