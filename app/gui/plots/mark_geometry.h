#pragma once

#include "app/gui/plots/chart.h"

#include <QLineF>
#include <QRectF>

#include <algorithm>
#include <cmath>

namespace ks::gui {

/// Turns one axis' values into pixels, with the divisions done once.
class Scale {
public:
    Scale(double from, double to, double fromPixel, double toPixel, bool logarithmic)
        : m_logarithmic(logarithmic), m_from(linear(from)), m_fromPixel(fromPixel),
          m_pixelsPerUnit((toPixel - fromPixel) / (linear(to) - m_from))
    {}

    /// NaN stays NaN. What lies very far out is brought nearer, as a painter overflows on it.
    double operator()(double value) const
    {
        return std::clamp(m_fromPixel + (linear(value) - m_from) * m_pixelsPerUnit, -1e6, 1e6);
    }

private:
    double linear(double value) const { return m_logarithmic ? std::log(value) : value; }

    bool m_logarithmic;
    double m_from;
    double m_fromPixel;
    double m_pixelsPerUnit;
};

/// Where marks lie in a plot, for drawing them and for finding the one under the mouse.
struct MarkGeometry {
    Scale x;
    Scale y;
    QRectF area;

    QPointF positionOf(const Point& point) const
    {
        return {x(point.x), std::isnan(point.y) ? area.top() + 5 : y(point.y)};
    }
    /// Null for a mark that has no area.
    QRectF boxOf(Mark mark, const Point& point) const;
    /// The part of a line within the area. A painter would work through all of it, dash by dash.
    std::optional<QLineF> clipped(const QLineF& line) const;
    double distance(Mark mark, const Point& point, const QPointF& position) const;
};

} // namespace ks::gui
