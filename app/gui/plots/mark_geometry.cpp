#include "app/gui/plots/mark_geometry.h"

namespace ks::gui {

QRectF MarkGeometry::boxOf(Mark mark, const Point& point) const
{
    const auto box = [this](double left, double right, double bottom, double top) {
        return QRectF(QPointF(x(left), y(top)), QPointF(x(right), y(bottom))).normalized();
    };
    const bool hasSpan = !std::isnan(point.low);
    switch (mark) {
    case Mark::Columns:
        return box(hasSpan ? point.low : point.x - 0.4, hasSpan ? point.high : point.x + 0.4, 0, point.y);
    case Mark::Bars: return box(0, point.x, point.y - 0.33, point.y + 0.33);
    case Mark::Boxes: return box(point.x - 0.25, point.x + 0.25, point.low, point.high);
    case Mark::Cells:
    case Mark::Frames: return box(point.x - 0.5, point.x + 0.5, point.y - 0.5, point.y + 0.5);
    default: return {};
    }
}

std::optional<QLineF> MarkGeometry::clipped(const QLineF& line) const
{
    if (!(std::abs(line.dx()) + std::abs(line.dy()) > 0))
        return {};
    double first = 0;
    double last = 1;
    const auto narrow = [&](double start, double delta, double low, double high) {
        const auto [enters, leaves] = std::minmax({(low - 2 - start) / delta, (high + 2 - start) / delta});
        first = std::max(first, enters);
        last = std::min(last, leaves);
    };
    narrow(line.x1(), line.dx(), area.left(), area.right());
    narrow(line.y1(), line.dy(), area.top(), area.bottom());
    return first < last ? std::optional(QLineF(line.pointAt(first), line.pointAt(last))) : std::nullopt;
}

double MarkGeometry::distance(Mark mark, const Point& point, const QPointF& position) const
{
    QRectF box = boxOf(mark, point);
    if (box.isNull()) {
        const QPointF offset = positionOf(point) - position;
        return std::sqrt(QPointF::dotProduct(offset, offset));
    }
    // A short column or bar is as easy to hit as a long one.
    if (mark == Mark::Columns || mark == Mark::Boxes)
        box = {box.left(), area.top(), box.width(), area.height()};
    else if (mark == Mark::Bars)
        box = {area.left(), box.top(), area.width(), box.height()};
    return box.contains(position) ? 0 : std::numeric_limits<double>::infinity();
}

} // namespace ks::gui
