#pragma once

#include "core/tile/tile_plan.h"

#include <QWidget>

namespace ks::gui {

class PlanEditor;
class PlanView;

/// Preset plans to edit live, with no spec: one, or two side by side.
class Sandbox : public QWidget {
    Q_OBJECT

public:
    Sandbox();

    /// These are of the plan that the form edits.
    const TilePlan& plan() const { return m_plans[m_edited]; }
    void setPlan(TilePlan plan);
    PlanView& view() { return *m_views[m_edited]; }

    /// The second plan starts as the first in another order.
    void setSideBySide(bool sideBySide);
    void editSecond(bool second);
    bool isBusy() const;

private:
    void showCaptions();

    PlanEditor* m_editor;
    std::array<TilePlan, 2> m_plans;
    std::array<PlanView*, 2> m_views;
    std::size_t m_edited = 0;
};

} // namespace ks::gui
