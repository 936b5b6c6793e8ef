#include "app/gui/common/actions.h"

#include <QPainter>

namespace ks::gui {
namespace {

/// Draws in a square of 16.
void drawGlyph(QPainter& painter, Glyph glyph, const QColor& color)
{
    painter.setPen(QPen(color, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(glyph == Glyph::Play || glyph == Glyph::Stop ? QBrush(color) : QBrush());
    switch (glyph) {
    case Glyph::Play: painter.drawPolygon(QPolygonF({{4, 3}, {13, 8}, {4, 13}})); break;
    case Glyph::Stop: painter.drawRect(QRectF(3.5, 3.5, 9, 9)); break;
    case Glyph::Back: painter.drawPolyline(QPolygonF({{10, 3}, {5, 8}, {10, 13}})); break;
    case Glyph::Forward: painter.drawPolyline(QPolygonF({{6, 3}, {11, 8}, {6, 13}})); break;
    case Glyph::Search:
        painter.drawEllipse(QPointF(6.8, 6.8), 4.2, 4.2);
        painter.drawLine(QPointF(10, 10), QPointF(13.6, 13.6));
    }
}

} // namespace

QIcon glyphIcon(Glyph glyph)
{
    const QColor color = glyph == Glyph::Play ? 0x12a37a : glyph == Glyph::Stop ? 0xe0561d : 0x3585d6;
    QIcon icon;
    for (const int scale : {1, 2, 4}) {
        for (const auto mode : {QIcon::Normal, QIcon::Disabled}) {
            QPixmap picture(16 * scale, 16 * scale);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(scale, scale);
            drawGlyph(painter, glyph, mode == QIcon::Normal ? color : QColor(0x9a9fa8));
            painter.end();
            icon.addPixmap(picture, mode);
        }
    }
    return icon;
}

} // namespace ks::gui
