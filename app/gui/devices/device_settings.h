#pragma once

#include "core/run/run_options.h"

#include <QStringList>

namespace ks::gui {

/// `options` with what the user last chose in the device dialog.
RunOptions withSavedChoices(RunOptions options);
/// `remotes` are the addresses that the user has added, ticked or not.
void saveChoices(const RunOptions& options, const QStringList& remotes);
QStringList savedRemotes();

} // namespace ks::gui
