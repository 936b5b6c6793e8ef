#include "app/gui/plots/chart.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ks::gui {
namespace {

/// `value` in the largest of `units` that leaves it at least 1; each unit is a thousand of the one before.
template <std::size_t size>
QString scaledText(double value, const std::array<const char*, size>& units)
{
    std::size_t unit = 0;
    for (; unit + 1 < size && std::abs(value) >= 999.9995; ++unit)
        value /= 1000;
    return QString::number(value, 'g', 6) + units[unit];
}

} // namespace

QString tickText(double value, Unit unit)
{
    if (value == 0 && unit != Unit::Fraction)
        return "0";
    if (unit == Unit::Milliseconds)
        return scaledText(value * 1e6, std::array{" ns", " µs", " ms", " s"});
    if (unit == Unit::Rate)
        return scaledText(value, std::array{"", " k", " M", " G", " T", " P"});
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
