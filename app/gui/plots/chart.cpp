#include "app/gui/plots/chart.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ks::gui {
namespace {

QString timeText(double milliseconds)
{
    constexpr std::array units{" ns", " µs", " ms", " s"};
    double value = milliseconds * 1e6;
    std::size_t unit = 0;
    for (; unit + 1 < units.size() && std::abs(value) >= 999.9995; ++unit)
        value /= 1000;
    return QString::number(value, 'g', 6) + units[unit];
}

} // namespace

QString tickText(double value, Unit unit)
{
    if (value == 0 && unit != Unit::Fraction)
        return "0";
    if (unit == Unit::Milliseconds)
        return timeText(value);
    if (unit == Unit::Fraction)
        return QString::number(value * 100, 'g', 4) + '%';
    if (unit == Unit::Bytes && value > 0)
        return qs(formatBytes(std::llround(value)));
    if (unit == Unit::Whole && value > 0)
        return qs(groupDigits(std::llround(value)));
    return QString::number(value, 'g', 6);
}

bool Chart::isEmpty() const
{
    return std::ranges::all_of(series, [](const Series& one) { return one.points.empty(); });
}

} // namespace ks::gui
