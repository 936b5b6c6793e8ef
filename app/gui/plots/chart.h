#pragma once

#include "app/gui/common/theme.h"

#include <QStringList>

#include <functional>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

namespace ks::gui {

enum class Unit {
    Number,
    Whole,        ///< Ticks fall on whole numbers.
    Milliseconds, ///< Reads as ns, µs, ms or s.
    Fraction,     ///< 0 to 1 reads as a percentage.
    Bytes,
};

/// "1.5 ms", "25%", "120,000": no trailing zeros.
QString tickText(double value, Unit unit);

struct Axis {
    QString title;
    Unit unit = Unit::Number;
    bool logarithmic = false;
    /// Names the positions 0, 1, 2 and so on, in place of numbers.
    QStringList categories;
    /// An end that is not given follows the data.
    std::optional<double> from;
    std::optional<double> to;
    bool reversed = false;
    bool hidden = false;
};

enum class Mark {
    Dots,    ///< With a whisker from `low` to `high`, while there are few enough to tell apart.
    Rings,   ///< Singles out a point of another series.
    Crosses, ///< A y that is NaN puts the cross on the plot's top edge.
    Line,
    Steps,
    Segments, ///< Joins the points two by two.
    Columns,  ///< From y = 0, and from x = `low` to `high`, or centred on x without them.
    Bars,     ///< From x = 0, centred on y.
    Boxes,    ///< From y = `low` to `high`, with a stroke at y.
    Cells,    ///< A unit square, with its label where that fits.
    Frames,   ///< The outline of a unit square.
    Labels,
    Level,   ///< Across the plot at y, in a band from `low` to `high`.
    Upright, ///< Up the plot at x, in a band from `low` to `high`.
};

struct Point {
    static constexpr float none = std::numeric_limits<float>::quiet_NaN();

    double x = 0;
    double y = 0;
    double low = none;
    double high = none;
    /// A place on the colour ramp, from 0 to 1, instead of the series' colour.
    float shade = none;
    /// What the point stands for, in the terms of whoever made the chart.
    std::uint32_t key = 0;
};

struct Series {
    QString name; ///< In the legend, unless it or the series is empty.
    Mark mark = Mark::Dots;
    std::variant<Tone, QColor> color = Tone::Accent;
    double opacity = 1;
    std::vector<Point> points;
    QStringList labels; ///< One a point, for Cells and Labels.
    /// Plain text for the point under the mouse. Only a series that has it can be hovered over and picked.
    std::function<QString(const Point&)> describe;
};

/// What a drag with the left button does.
enum class Drag { Pan, BrushX, BrushBox };

/// All that a Plot shows, as a value: it can be made on any thread and checked without a widget.
struct Chart {
    QString title;
    /// Printed under the title of an exported picture, which has no window around it to say where it is from.
    QString provenance;
    Axis x;
    Axis y;
    std::vector<Series> series; ///< Later ones lie on top.
    /// The legend's words for the two ends of the colour ramp, where shades are used.
    QString rampFrom;
    QString rampTo;
    Drag drag = Drag::Pan;
    QString emptyText; ///< Shown in place of the axes while there are no points.

    bool isEmpty() const;
};

} // namespace ks::gui
