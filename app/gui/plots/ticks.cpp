#include "app/gui/plots/ticks.h"

#include <QFontMetrics>

#include <cmath>

namespace ks::gui {
namespace {

struct Extent {
    bool positiveOnly;
    double least = std::numeric_limits<double>::infinity();
    double most = -least;

    void add(double value)
    {
        if (std::isfinite(value) && (value > 0 || !positiveOnly)) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
};

void extend(Extent& extent, const Series& series, Qt::Orientation orientation)
{
    const bool isX = orientation == Qt::Horizontal;
    if (series.mark == (isX ? Mark::Level : Mark::Upright))
        return;
    const bool spansX = series.mark == Mark::Columns || series.mark == Mark::Upright;
    for (const Point& point : series.points) {
        extent.add(isX ? point.x : point.y);
        if (spansX == isX) {
            extent.add(point.low);
            extent.add(point.high);
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

QList<double> multiples(double step, double from, double to)
{
    QList<double> positions;
    const double first = std::ceil(from / step);
    for (int i = 0; i <= to / step - first; ++i)
        positions << (first + i) * step;
    return positions;
}

QList<double> linearTicks(Unit unit, double from, double to, int most)
{
    const double least = (to - from) / most;
    if (unit == Unit::Bytes)
        return multiples(std::exp2(std::ceil(std::log2(std::max(least, 1.0)))), from, to);
    return multiples(roundStep(unit == Unit::Whole ? std::max(least, 1.0) : least), from, to);
}

QList<double> logarithmicTicks(double from, double to, int most)
{
    const double decades = std::log10(to / from);
    const auto factors = decades * 3 <= most ? QList{1, 2, 5} : decades * 2 <= most ? QList{1, 3} : QList{1};
    const double stride = std::ceil(decades / most);
    QList<double> positions;
    for (const double exponent : multiples(stride, std::log10(from) - 1, std::log10(to))) {
        for (const int factor : factors) {
            if (const double tick = factor * std::pow(10, exponent); tick >= from && tick <= to)
                positions << tick;
        }
    }
    return positions;
}

Ticks categoryTicks(const Axis& axis, double from, double to, int pixels, bool isX, const QFontMetrics& metrics)
{
    const double slot = std::max(pixels, 1) / (to - from);
    const int widest = std::max(isX ? static_cast<int>(slot) - 6 : 0, metrics.averageCharWidth() * (isX ? 8 : 22));
    const auto labelAt = [&](double position) {
        return metrics.elidedText(axis.categories[std::lround(position)], Qt::ElideMiddle, widest);
    };
    from = std::max(from, 0.0);
    to = std::min(to, static_cast<double>(axis.categories.size() - 1));

    int room = metrics.height();
    for (const double position : multiples(std::ceil(room / slot), from, to))
        room = std::max(room, isX ? metrics.horizontalAdvance(labelAt(position)) + 6 : 0);
    Ticks ticks{multiples(std::max(1.0, std::ceil(room / slot - 0.05)), from, to)};
    for (const double position : ticks.positions)
        ticks.labels << labelAt(position);
    return ticks;
}

} // namespace

std::pair<double, double> fittedRange(const Chart& chart, Qt::Orientation orientation)
{
    const Axis& axis = orientation == Qt::Horizontal ? chart.x : chart.y;
    if (!axis.categories.isEmpty())
        return {axis.from.value_or(-0.5), axis.to.value_or(static_cast<double>(axis.categories.size()) - 0.5)};

    Extent extent{axis.logarithmic};
    extent.add(axis.from.value_or(Point::none));
    extent.add(axis.to.value_or(Point::none));
    for (const Series& series : chart.series)
        extend(extent, series, orientation);
    if (extent.least > extent.most)
        extent.add(1);

    constexpr double air = 0.06;
    const auto [least, most] = std::pair(extent.least, extent.most);
    // Values that differ only by rounding, such as the intensities of one problem size, are one value.
    const bool varies = most - least > 1e-9 * std::abs(most);
    if (axis.logarithmic) {
        const double factor = varies ? std::pow(most / least, air) : 1.25;
        return {axis.from.value_or(least / factor), axis.to.value_or(most * factor)};
    }
    const double margin = varies ? (most - least) * air : most != 0 ? std::abs(most) / 4 : 1;
    return {axis.from.value_or(least - margin), axis.to.value_or(most + margin)};
}

Ticks chooseTicks(const Axis& axis, double from, double to, int pixels, Qt::Orientation orientation, const QFont& font)
{
    const QFontMetrics metrics(font);
    const bool isX = orientation == Qt::Horizontal;
    if (!axis.categories.isEmpty())
        return categoryTicks(axis, from, to, pixels, isX, metrics);

    const int most = std::max(3, pixels / (isX ? metrics.averageCharWidth() * 11 : metrics.height() * 2));
    Ticks ticks;
    if (axis.logarithmic)
        ticks.positions = logarithmicTicks(from, to, most);
    if (ticks.positions.size() < 3 && (!axis.logarithmic || to < from * 10))
        ticks.positions = linearTicks(axis.unit, from, to, most);
    for (const double position : ticks.positions)
        ticks.labels << tickText(position, axis.unit);
    return ticks;
}

} // namespace ks::gui
