#pragma once

#include <QColor>
#include <QPalette>

namespace ks::gui {

enum class Theme { Light, Dark };

/// Sets the application's style and palette. Widgets that keep colours refresh them on QEvent::PaletteChange.
void applyTheme(Theme theme);
bool isDark(const QPalette& palette);

/// Colours with a meaning. Each is readable as text in both themes and distinct to colour-blind readers.
enum class Tone { Accent, Good, Warning, Bad, Muted };
QColor toneColor(Tone tone, const QPalette& palette);

constexpr int categoryColorCount = 8;
/// For things with no order; the colours repeat.
QColor categoryColor(std::uint64_t index);
/// For a magnitude from 0 to 1: dark blue through green to yellow, ever lighter.
QColor rampColor(double fraction);
/// Black or white, whichever reads better on `background`.
QColor textColorOn(const QColor& background);
/// `share` of `over` laid on `under`.
QColor blend(const QColor& under, const QColor& over, double share);

} // namespace ks::gui
