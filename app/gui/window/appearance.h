#pragma once

namespace ks::gui {

/// Gives the application its name, its icon and the user's theme, which at first follows the desktop.
void setUpApplication();
/// Applies the theme and remembers it.
void chooseDarkTheme(bool dark);

} // namespace ks::gui
