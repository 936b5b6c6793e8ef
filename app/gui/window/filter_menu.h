#pragma once

#include <QMenu>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Steps through the filter's history, and asks why a config is missing.
class FilterMenu : public QMenu {
    Q_OBJECT

public:
    FilterMenu(Workspace& workspace, QWidget* filterBox, QWidget* parent);

    QList<QAction*> historyActions() const { return {m_back, m_forward}; }
    QAction* whyAction() const { return m_why; }

private:
    QAction* m_back = nullptr;
    QAction* m_forward = nullptr;
    QAction* m_why = nullptr;
};

} // namespace ks::gui
