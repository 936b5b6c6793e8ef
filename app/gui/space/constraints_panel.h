#pragma once

#include "core/space/constraint_effects.h"
#include "core/workspace/latest_job.h"

#include <QListWidget>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Each constraint and hardware rule, with what it alone removes and a switch to try the space without it.
class ConstraintsPanel : public QListWidget {
    Q_OBJECT

public:
    static constexpr int effectRole = Qt::UserRole;

    explicit ConstraintsPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showDocument();
    void showSwitches();
    void showEffects(const std::vector<ConstraintEffect>& effects, const std::vector<std::size_t>& conflict);
    void applySwitch(QListWidgetItem* item);

    Workspace& m_workspace;
    LatestJob m_weighing;
};

} // namespace ks::gui
