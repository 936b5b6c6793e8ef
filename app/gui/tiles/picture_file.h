#pragma once

class QString;
class QWidget;

namespace ks::gui {

/// Makes the widget part of what savePictures() saves.
void markAsPicture(QWidget& widget);

/// Saves the pictures that show inside `view`, as they lie: as SVG if the name ends so, else as a PNG at twice the
/// size.
void savePictures(const QWidget& view, const QString& file);

} // namespace ks::gui
