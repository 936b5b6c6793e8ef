#include "app/gui/tiles/grid_canvas.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/map_colors.h"
#include "core/base/text.h"
#include "core/tile/tile_text.h"

namespace ks::gui {

std::optional<CellPosition> GridCanvas::cellOf(const Spot& spot) const
{
    return spot.turn ? std::optional(m_folding.cellOf(spot.turn->plane / launch().planesPerCube)) : std::nullopt;
}

void GridCanvas::showMap()
{
    const auto [width, height, depth] = launch().grid;
    const std::uint64_t working = divideRoundingUp(launch().neededPlanes, launch().planesPerCube);
    QString subtitle = tr("%1 cubes (thread blocks)").arg(qs(gridText(launch().grid)));
    if (!launch().plan.own && working < launch().cubes)
        subtitle = tr("%1 cubes, %2 spare").arg(qs(gridText(launch().grid)), qs(groupDigits(launch().cubes - working)));
    setTitle(tr("Grid"), subtitle);

    m_folding = Folding(width, height * depth);
    Content content{.bounds = m_folding.bounds(),
                    .source = [folding = m_folding, colors = MapColors(m_state, palette())](CellPosition cell) {
                        const auto cube = folding.numberAt(cell);
                        return cube ? colors.ofCube(*cube) : Cell();
                    }};
    if (height * depth > 1) {
        const std::int64_t unit = m_folding.pitch() * static_cast<std::int64_t>(depth > 1 ? height : 1);
        const QString name = depth > 1 ? "z" : "y";
        content.rows = {.label = [name, unit](std::int64_t y) { return QString("%1=%2").arg(name).arg(y / unit); },
                        .unit = unit};
    }
    setContent(std::move(content));
}

Spot GridCanvas::spotAt(CellPosition cell) const
{
    const auto cube = m_folding.numberAt(cell);
    return cube ? m_state.spotOf(Turn{*cube * launch().planesPerCube}) : Spot();
}

QString GridCanvas::labelAt(CellPosition cell) const
{
    return QString::number(*m_folding.numberAt(cell));
}

} // namespace ks::gui
