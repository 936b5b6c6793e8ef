#pragma once

#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;

namespace ks::gui {

/// The window's docked panels and the memory of their arrangement. They stay hidden until a file opens.
class Panels : public QObject {
    Q_OBJECT

public:
    explicit Panels(QMainWindow* window);

    /// `share` is its height at first, against that of the others on its side.
    void add(const QString& title, QWidget* content, Qt::DockWidgetArea side, int share);
    /// One to show or hide each panel, and one to put them all back.
    QList<QAction*> actions() const { return m_toggles + QList{m_reset}; }

    void reveal();
    void remember() const;

private:
    struct Panel {
        QDockWidget* dock;
        Qt::DockWidgetArea side;
        int share;
    };

    void arrangeAsAtFirst();

    QMainWindow* m_window;
    QList<Panel> m_panels;
    QList<QAction*> m_toggles;
    QAction* m_reset;
};

} // namespace ks::gui
