#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include <functional>

namespace ks::gui {

/// Turns a flood of changes into a few refreshes of a view: the first at once, none while the view is hidden,
/// and never so many that they take more than a small share of the UI thread.
class Refresher : public QObject {
    Q_OBJECT

public:
    Refresher(QWidget& view, std::function<void()> refresh);

    void request();
    /// Whether a refresh is about to happen.
    bool isPending() const { return m_timer.isActive(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void run();

    QWidget& m_view;
    std::function<void()> m_refresh;
    QTimer m_timer;
    QDeadlineTimer m_rest;
    bool m_stale = true;
};

} // namespace ks::gui
