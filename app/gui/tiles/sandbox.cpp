#include "app/gui/tiles/sandbox.h"

#include "app/gui/tiles/plan_editor.h"
#include "app/gui/tiles/plan_view.h"
#include "app/gui/tiles/tile_canvas.h"

#include <QBoxLayout>

namespace ks::gui {
namespace {

constexpr std::uint64_t startingWidth = 4;

/// Small enough to read, with a swizzle, a ragged edge and masked planes to see.
TilePlan startingPlan()
{
    return {.axes = {{"M", 1960, 64, 2}, {"N", 1024, 64, 2}}, .order = BlockOrder::SwizzleRow, .width = startingWidth};
}

/// The same style and the same tile show in both.
void link(MapState& from, MapState& to)
{
    QObject::connect(&from, &MapState::styleChanged, &to, [&] { to.setStyle(from.style()); });
    QObject::connect(&from, &MapState::spotPicked, &to, [&] {
        const std::optional<TileIndex>& tile = from.picked().tile;
        const bool isAlike = to.map() && to.map()->launch().rank() == from.map()->launch().rank();
        if (isAlike && tile && tile != to.picked().tile && to.map()->launch().contains(*tile))
            to.pick(to.spotOf(*tile));
    });
}

} // namespace

Sandbox::Sandbox() : m_editor(new PlanEditor), m_views{new PlanView, new PlanView}
{
    auto* views = new QHBoxLayout;
    views->setSpacing(12);
    for (PlanView* planView : m_views)
        views->addWidget(planView, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_editor);
    layout->addLayout(views, 1);
    m_views[1]->hide();

    link(m_views[0]->state(), m_views[1]->state());
    link(m_views[1]->state(), m_views[0]->state());
    connect(m_editor, &PlanEditor::edited, this, [this] { view().showPlan(m_plans[m_edited] = m_editor->plan()); });
    setPlan(startingPlan());
}

void Sandbox::setPlan(TilePlan plan)
{
    // Going through the form drops what it has no field for.
    plan.width = plan.order == BlockOrder::RowMajor ? startingWidth : plan.width;
    m_editor->setPlan(plan);
    view().showPlan(m_plans[m_edited] = m_editor->plan());
}

void Sandbox::setSideBySide(bool sideBySide)
{
    m_views[1]->setVisible(sideBySide);
    if (sideBySide && m_plans[1].axes.empty()) {
        m_plans[1] = m_plans[0];
        m_plans[1].order = m_plans[0].order == BlockOrder::RowMajor ? BlockOrder::SwizzleRow : BlockOrder::RowMajor;
        m_views[1]->showPlan(m_plans[1]);
    }
    showCaptions();
}

void Sandbox::editSecond(bool second)
{
    m_edited = second ? 1 : 0;
    m_editor->setPlan(plan());
    showCaptions();
}

bool Sandbox::isBusy() const
{
    return std::ranges::any_of(m_views, &PlanView::isBusy);
}

void Sandbox::showCaptions()
{
    for (std::size_t i = 0; i < m_views.size(); ++i) {
        const QString caption = (i == m_edited ? tr("%1, in the form") : QString("%1")).arg(QChar("AB"[i]));
        m_views[i]->tiles().setCaption(m_views[1]->isHidden() ? QString() : caption);
    }
}

} // namespace ks::gui
