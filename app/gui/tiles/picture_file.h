#pragma once

#include <filesystem>

class QWidget;

namespace ks::gui {

enum class PictureFormat { Png, Svg };

/// Makes the widget part of what savePictures() saves.
void markAsPicture(QWidget& widget);

/// Saves the pictures that show inside `view`, as they lie. A PNG is twice their size.
void savePictures(const QWidget& view, const std::filesystem::path& file, PictureFormat format);

} // namespace ks::gui
