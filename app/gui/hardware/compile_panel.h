#pragma once

#include "app/gui/hardware/listing_window.h"
#include "core/workspace/compile_insight.h"

#include <QWidget>

class QFormLayout;
class QProgressBar;

namespace ks::gui {

class Banner;
class OccupancyWindow;

/// The inspector's section on what the compiler makes of the current config. Its actions() are for a menu.
class CompilePanel : public QWidget {
    Q_OBJECT

public:
    CompilePanel(Workspace& workspace, CompileInsight& insight, QWidget* parent = nullptr);

private:
    void addCommands();
    void layOut();
    void refresh();
    void showFigures(const CompileReport* report);
    void showOccupancy(const CompileReport* report);
    void openListing(ListingWindow::Part part);
    void requestListing();
    QString subject() const;

    Workspace& m_workspace;
    CompileInsight& m_insight;
    QAction* m_compile = nullptr;
    QAction* m_follow = nullptr;
    std::vector<QAction*> m_listings;
    QAction* m_plots = nullptr;
    QLabel* m_heading;
    QLabel* m_note;
    QFormLayout* m_figures;
    Banner* m_faults;
    Banner* m_failure;
    QProgressBar* m_progress;
    QWidget* m_controls;
    ListingWindow* m_listingWindow;
    OccupancyWindow* m_occupancyWindow = nullptr;
    std::shared_ptr<const CompileReport> m_shown;
};

} // namespace ks::gui
