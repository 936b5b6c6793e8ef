#include "app/gui/common/refresher.h"

#include <QElapsedTimer>
#include <QEvent>
#include <QWidget>

namespace ks::gui {

Refresher::Refresher(QWidget& view, std::function<void()> refresh)
    : QObject(&view), m_view(view), m_refresh(std::move(refresh))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Refresher::run);
    view.installEventFilter(this);
}

void Refresher::request()
{
    m_stale = true;
    if (m_view.isVisible() && !m_timer.isActive())
        m_timer.start(static_cast<int>(m_rest.remainingTime()));
}

bool Refresher::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Show && m_stale)
        run();
    return false;
}

void Refresher::run()
{
    constexpr qint64 shortestRest = 80;
    constexpr qint64 restPerWork = 20; // The painting that follows a refresh costs a few times the refresh.
    m_timer.stop();
    m_stale = false;
    QElapsedTimer work;
    work.start();
    m_refresh();
    m_rest.setRemainingTime(std::clamp<qint64>(work.elapsed() * restPerWork, shortestRest, 1000));
}

} // namespace ks::gui
