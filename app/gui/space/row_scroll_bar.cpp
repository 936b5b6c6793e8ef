#include "app/gui/space/row_scroll_bar.h"

#include <QApplication>
#include <QWheelEvent>

#include <algorithm>

namespace ks::gui {
namespace {

constexpr std::uint64_t mostPositions = 1'000'000'000;

} // namespace

Count stepped(const Count& row, int steps, const Count& last)
{
    const Count distance = std::abs(steps);
    return std::min(steps >= 0 ? row + distance : row - std::min(distance, row), last);
}

RowScrollBar::RowScrollBar(QWidget* parent) : QScrollBar(Qt::Vertical, parent)
{
    setRange(0, 0);
    connect(this, &QScrollBar::actionTriggered, this, &RowScrollBar::follow);
}

void RowScrollBar::setExtent(const Count& rowCount, int pageSize)
{
    m_pageSize = pageSize;
    m_lastFirst = stepped(rowCount, -pageSize, rowCount);
    setRange(0, static_cast<int>(std::min(m_lastFirst.clamped(), mostPositions)));
    setPageStep(pageSize);
    scrollTo(m_first);
}

void RowScrollBar::scrollTo(const Count& first)
{
    const Count before = m_first;
    m_first = std::min(first, m_lastFirst);
    setValue(maximum() == 0 ? 0 : static_cast<int>((m_first * maximum() / m_lastFirst).clamped()));
    if (m_first != before)
        emit scrolled();
}

void RowScrollBar::scrollBy(int rows)
{
    scrollTo(stepped(m_first, rows, m_lastFirst));
}

void RowScrollBar::reveal(const Count& row)
{
    scrollTo(std::clamp(m_first, stepped(row, 1 - m_pageSize, row), row));
}

void RowScrollBar::wheelEvent(QWheelEvent* event)
{
    m_wheelRemainder -= event->angleDelta().y() * QApplication::wheelScrollLines();
    scrollBy(m_wheelRemainder / QWheelEvent::DefaultDeltasPerStep);
    m_wheelRemainder %= QWheelEvent::DefaultDeltasPerStep;
    event->accept();
}

void RowScrollBar::follow(int action)
{
    switch (action) {
    case SliderSingleStepAdd: scrollBy(1); break;
    case SliderSingleStepSub: scrollBy(-1); break;
    case SliderPageStepAdd: scrollBy(m_pageSize); break;
    case SliderPageStepSub: scrollBy(-m_pageSize); break;
    default: scrollTo(maximum() == 0 ? 0 : m_lastFirst * sliderPosition() / maximum());
    }
}

} // namespace ks::gui
