#include "app/gui/tiles/legend.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "app/gui/tiles/map_colors.h"
#include "core/base/text.h"
#include "core/tile/tile_text.h"

#include <QPainter>

namespace ks::gui {
namespace {

constexpr int swatchSide = 13;
constexpr int scaleWidth = 64;
constexpr int labelGap = 5;
constexpr int entryGap = 14;

QString scaleLabel(const MapState& state, const MapColors& colors)
{
    const TileLaunch& launch = state.map()->launch();
    const QString taker = qs(withCudaWord(launch.plan.scope));
    switch (state.coloring()) {
    case Coloring::Order:
        if (launch.steps > 1)
            return MapLegend::tr("first to last step");
        return MapLegend::tr("%1 0 to %2").arg(taker, qs(groupDigits(colors.lastTurn())));
    case Coloring::Cube: return MapLegend::tr("cube (thread block) 0 to 7, repeating");
    case Coloring::Plane: return MapLegend::tr("%1 0 to 7 of its cube, repeating").arg(taker);
    case Coloring::Wave: return MapLegend::tr("wave 1 to 8, repeating");
    case Coloring::Sm: return MapLegend::tr("SM 0 to 7, repeating");
    case Coloring::StartTime:
        return MapLegend::tr("start, 0 to %1 ns").arg(qs(groupDigits(state.trace()->lastStamp()->nanoseconds)));
    }
    return {};
}

} // namespace

MapLegend::MapLegend(const MapState& state) : m_state(state)
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Minimum);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    for (const auto changed : {&MapState::mapChanged, &MapState::styleChanged}) {
        connect(&state, changed, this, [this] {
            updateGeometry();
            update();
        });
    }
}

QStringList MapLegend::labels() const
{
    QStringList texts;
    for (const Entry& entry : entries())
        texts.append(entry.label);
    return texts;
}

MapLegend::Entry MapLegend::scaleEntry() const
{
    const MapColors colors(m_state, palette());
    return {scaleLabel(m_state, colors), scaleWidth, [colors = colors.scale()](QPainter& painter, const QRectF& box) {
                painter.setRenderHint(QPainter::Antialiasing, false);
                for (int x = 0; x < scaleWidth; ++x)
                    painter.fillRect(QRectF(box.x() + x, box.y(), 1, box.height()),
                                     colors[x * colors.size() / scaleWidth]);
            }};
}

std::vector<MapLegend::Entry> MapLegend::entries() const
{
    if (!m_state.map())
        return {};
    std::vector<Entry> all{scaleEntry()};
    const QColor sample = rampColor(0.45);
    const auto addPattern = [&](bool isUsed, Pattern pattern, const QString& label) {
        const Cell cell =
            pattern == Pattern::PartlyMasked ? Cell{sample.rgb(), pattern} : patternedCell(pattern, palette());
        const auto paint = [this, cell](QPainter& painter, const QRectF& box) {
            painter.fillRect(box, cell.color);
            paintPattern(painter, box, cell, palette());
        };
        if (isUsed)
            all.push_back({label, swatchSide, paint});
    };
    const auto addStroke = [&](bool isUsed, Stroke stroke, const QString& label) {
        const auto paint = [this, stroke, sample](QPainter& painter, const QRectF& box) {
            const bool isOutline = stroke == Stroke::Group || stroke == Stroke::Block;
            painter.fillRect(box,
                             stroke == Stroke::Path ? sample : blend(palette().color(QPalette::Base), sample, 0.5));
            painter.setPen(strokePen(stroke, palette()));
            if (isOutline)
                painter.drawRect(box.adjusted(0.5, 0.5, -0.5, -0.5));
            else
                painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
        };
        if (isUsed)
            all.push_back({label, swatchSide, paint});
    };

    const TileLaunch& launch = m_state.map()->launch();
    const auto& [missed, repeated, outOfRange, masked] = m_state.map()->verdict();
    const auto isRagged = [](const PlanAxis& axis) { return axis.extent % axis.tile != 0; };
    addPattern(missed.count > 0, Pattern::Missed, tr("missed"));
    addPattern(repeated.count > 0, Pattern::Repeated, tr("repeated"));
    addPattern(outOfRange.count > 0, Pattern::OutOfRange, tr("out of range"));
    addPattern(m_state.trace() && m_state.trace()->departures().count > 0, Pattern::OffPlan, tr("off plan"));
    addPattern(masked.count > 0, Pattern::Masked, tr("masked"));
    addPattern(masked.count > 0 && launch.planesPerCube * launch.steps > 1, Pattern::PartlyMasked, tr("partly masked"));
    addStroke(launch.planesPerCube > 1, Stroke::Group,
              launch.blockPlanes == launch.planesPerCube ? tr("block = cube") : tr("cube"));
    addStroke(launch.blockPlanes > 1 && launch.blockPlanes != launch.planesPerCube, Stroke::Block, tr("block"));
    addStroke(std::ranges::any_of(launch.plan.axes, isRagged), Stroke::Ragged, tr("ragged edge"));
    addStroke(m_state.style().showsPath && launch.rank() > 1, Stroke::Path, tr("path"));
    return all;
}

std::vector<QRect> MapLegend::flow(const std::vector<Entry>& entries, int width) const
{
    std::vector<QRect> boxes;
    QPoint next;
    for (const Entry& entry : entries) {
        const QSize size(entry.swatchWidth + labelGap + fontMetrics().horizontalAdvance(entry.label) + 1,
                         fontMetrics().height() + 2);
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, next.y() + size.height()};
        boxes.emplace_back(next, size);
        next.rx() += size.width() + entryGap;
    }
    return boxes;
}

int MapLegend::heightForWidth(int width) const
{
    const std::vector<QRect> boxes = flow(entries(), width);
    return boxes.empty() ? 0 : boxes.back().bottom() + 1;
}

void MapLegend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const std::vector<Entry> all = entries();
    const std::vector<QRect> boxes = flow(all, width());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const QRect& box = boxes[i];
        painter.setRenderHint(QPainter::Antialiasing);
        all[i].paintSwatch(painter,
                           QRect(box.x(), box.y() + (box.height() - swatchSide) / 2, all[i].swatchWidth, swatchSide));
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(box.adjusted(all[i].swatchWidth + labelGap, 0, 0, 0), Qt::AlignVCenter, all[i].label);
    }
}

} // namespace ks::gui
