#include "app/gui/plots/legend.h"

#include "app/gui/plots/mark_painter.h"

#include <QPainter>

#include <ranges>

namespace ks::gui {
namespace {

/// A series' mark in small, drawn as the chart of a point or two that fills `box`.
void paintIcon(QPainter& painter, const Series& series, const QRectF& box, const QPalette& palette)
{
    const MarkGeometry geometry{
        {-0.6, 0.6, box.left(), box.right(), false}, {-0.6, 0.6, box.bottom(), box.top(), false}, box};
    Series icon{.mark = series.mark, .color = series.color, .opacity = series.opacity, .points = {{0, 0, -0.4, 0.4}}};
    switch (series.mark) {
    case Mark::Line:
    case Mark::Steps:
    case Mark::Segments: icon.points = {{-0.6, 0}, {0.6, 0}}; break;
    case Mark::Columns:
    case Mark::Bars: icon.mark = Mark::Cells; break;
    case Mark::Boxes: break;
    default: icon.points = {Point{}};
    }
    paintSeries(painter, icon, geometry, palette);
}

} // namespace

void paintLegend(QPainter& painter, const Chart& chart, QRect line, const QPalette& palette)
{
    constexpr int gap = 12;
    constexpr int iconSize = 14;
    const auto take = [&line](int width) {
        line.setRight(line.right() - width);
        return QRect(line.right(), line.top(), width, line.height());
    };
    const auto widthOf = [&](const QString& text) { return painter.fontMetrics().horizontalAdvance(text) + 5; };
    const auto write = [&](const QString& text) { painter.drawText(take(widthOf(text)), Qt::AlignCenter, text); };

    constexpr int rampWidth = 56;
    if (!chart.rampTo.isEmpty() && widthOf(chart.rampFrom) + rampWidth + widthOf(chart.rampTo) + gap < line.width()) {
        write(chart.rampTo);
        const QRect ramp = take(rampWidth);
        for (int i = 0; i < rampWidth; ++i)
            painter.fillRect(ramp.left() + i, ramp.center().y() - 3, 1, 8, rampColor(i / (rampWidth - 1.0)));
        write(chart.rampFrom);
        take(gap);
    }
    for (const Series& series : std::views::reverse(chart.series)) {
        if (series.name.isEmpty() || series.points.empty() || widthOf(series.name) + iconSize + gap > line.width())
            continue;
        write(series.name);
        QRectF icon(0, 0, iconSize, iconSize);
        icon.moveCenter(QRectF(take(iconSize + 2)).center());
        paintIcon(painter, series, icon, palette);
        take(gap - 2);
    }
}

} // namespace ks::gui
