#pragma once

#include "app/gui/results/findings.h"

class QRectF;

namespace ks::gui {

/// Parallel coordinates: the dimensions that matter most, rising in effect towards the time on the right.
/// Axis i stands at x = i and runs from y = 0 to 1.
class ParallelAxes {
public:
    ParallelAxes(const Findings& findings, std::size_t mostDimensions);

    Chart chart(const Focus& focus) const;
    /// A range for each axis that the area crosses, or for the nearest one.
    std::vector<Range> rangesIn(const QRectF& area) const;

private:
    double heightOf(const Quantity& axis, double value) const;
    double valueAt(const Quantity& axis, double height) const;
    Series linesOf(const RunRecord& run, std::span<const std::size_t> indices) const;
    Series labels() const;

    std::vector<Quantity> m_axes;
    double m_fastest = 1;
    double m_slowest = 1;
};

} // namespace ks::gui
