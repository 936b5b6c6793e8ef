#include "app/gui/tiles/cell.h"

#include "app/gui/common/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace ks::gui {

Cell patternedCell(Pattern pattern, const QPalette& palette)
{
    const auto tint = [&](Tone tone, double share) {
        return Cell{blend(palette.color(QPalette::Base), toneColor(tone, palette), share).rgb(), pattern};
    };
    switch (pattern) {
    case Pattern::Missed: return tint(Tone::Bad, 1);
    case Pattern::Repeated: return tint(Tone::Warning, 1);
    case Pattern::OutOfRange: return tint(Tone::Bad, 0.3);
    case Pattern::OffPlan: return tint(Tone::Accent, 1);
    default: return tint(Tone::Muted, 0.22);
    }
}

void paintPattern(QPainter& painter, const QRectF& box, const Cell& cell, const QPalette& palette)
{
    const double side = std::min(box.width(), box.height());
    const double radius = std::min(side * 0.2, 8.0);
    const QPointF center = box.center();
    const QPen ink(palette.color(QPalette::Base), std::clamp(side / 10, 1.0, 2.0));
    switch (cell.pattern) {
    case Pattern::Missed:
        painter.setPen(ink);
        painter.drawLine(center + QPointF(-radius, -radius), center + QPointF(radius, radius));
        painter.drawLine(center + QPointF(-radius, radius), center + QPointF(radius, -radius));
        return;
    case Pattern::Repeated:
        painter.setPen(ink);
        for (const double offset : {-radius * 0.6, radius * 0.6})
            painter.drawLine(center + QPointF(offset, -radius), center + QPointF(offset, radius));
        return;
    case Pattern::OffPlan:
        painter.setPen(ink);
        painter.drawEllipse(center, radius, radius);
        return;
    case Pattern::OutOfRange:
        painter.setPen(QPen(toneColor(Tone::Bad, palette), ink.widthF()));
        painter.drawRect(box.adjusted(1, 1, -1, -1));
        painter.drawLine(box.bottomLeft() + QPointF(1, -1), box.topRight() + QPointF(-1, 1));
        return;
    case Pattern::Masked:
        painter.setPen(QPen(blend(cell.color, toneColor(Tone::Muted, palette), 0.6), 1));
        painter.drawLine(box.bottomLeft(), box.topRight());
        return;
    case Pattern::PartlyMasked: {
        QPainterPath corner(box.bottomRight());
        corner.lineTo(box.right(), box.top() + box.height() * 0.3);
        corner.lineTo(box.left() + box.width() * 0.3, box.bottom());
        painter.fillPath(corner, QColor(patternedCell(Pattern::Masked, palette).color));
        return;
    }
    case Pattern::Absent:
    case Pattern::None: return;
    }
}

QPen strokePen(Stroke stroke, const QPalette& palette)
{
    const QColor text = palette.color(QPalette::Text);
    switch (stroke) {
    case Stroke::Cell: return {QColor(0, 0, 0, 34), 1};
    case Stroke::Group: return {QColor(0, 0, 0, isDark(palette) ? 190 : 130), 1};
    case Stroke::Block: return {text, 1, Qt::DotLine};
    case Stroke::Path: return {QColor(Qt::white), 2, Qt::SolidLine, Qt::RoundCap};
    case Stroke::Ragged: return {text, 1, Qt::DashLine};
    }
    return {};
}

} // namespace ks::gui
