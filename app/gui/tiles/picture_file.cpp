#include "app/gui/tiles/picture_file.h"

#include "core/base/files.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QWidget>

namespace ks::gui {
namespace {

constexpr int margin = 8;
constexpr auto pictureProperty = "isPicture";

} // namespace

void markAsPicture(QWidget& widget)
{
    widget.setProperty(pictureProperty, true);
}

void savePictures(const QWidget& view, const std::filesystem::path& file, PictureFormat format)
{
    QList<QWidget*> pictures = view.findChildren<QWidget*>();
    pictures.removeIf(
        [](const QWidget* widget) { return !widget->isVisible() || !widget->property(pictureProperty).toBool(); });
    QRect bounds;
    for (const QWidget* picture : pictures)
        bounds |= QRect(picture->mapTo(&view, QPoint()), picture->size()).adjusted(-margin, -margin, margin, margin);
    const QSize size = bounds.size();
    const auto draw = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(QRect({}, size), view.palette().window());
        for (QWidget* picture : pictures)
            picture->render(&painter, picture->mapTo(&view, QPoint()) - bounds.topLeft(), {}, QWidget::DrawChildren);
    };

    QBuffer bytes;
    if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(view.logicalDpiX());
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        draw(svg);
    } else {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        draw(image);
        image.save(&bytes, "PNG");
    }
    writeFile(file, std::string_view(bytes.data().constData(), bytes.data().size()));
}

} // namespace ks::gui
