#pragma once

#include "app/gui/common/page.h"
#include "core/workspace/latest_job.h"

class QLineEdit;
class QStackedWidget;
class QTabBar;

namespace ks {
class Workspace;
}

namespace ks::gui {

class Banner;
class RowsView;

/// The filtered space as a table, by spec key or as a heat map, with what one can do to its rows.
class SpacePage : public Page {
    Q_OBJECT

public:
    explicit SpacePage(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    QLayout* makeControls();
    void addCommands();
    void explainEmptiness();
    void goTo(const QString& text);
    void selectSample();
    void exportRows();
    void report(const Error& error);

    Workspace& m_workspace;
    QTabBar* m_viewChooser;
    QStackedWidget* m_views;
    RowsView* m_rowsView;
    QLineEdit* m_goTo;
    QList<QAction*> m_buttonActions;
    Banner* m_emptiness;
    Banner* m_notice;
    /// Finding an ID or drawing a sample, which mean nothing once the rows change.
    LatestJob m_searching;
    LatestJob m_exporting;
    LatestJob m_explaining;
};

} // namespace ks::gui
