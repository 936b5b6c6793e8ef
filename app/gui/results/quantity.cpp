#include "app/gui/results/quantity.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/plots/time_charts.h"
#include "core/base/error.h"
#include "core/workspace/filter_text.h"

#include <QObject>

#include <cmath>

namespace ks::gui {
namespace {

std::string unlessShadowed(const KernelSpec& spec, const std::string& column)
{
    return spec.scope.contains(column) || spec.dimensionIndex(column) ? std::string() : column;
}

Unit unitOf(ColumnFormat format)
{
    switch (format) {
    case ColumnFormat::Milliseconds: return Unit::Milliseconds;
    case ColumnFormat::Bytes: return Unit::Bytes;
    case ColumnFormat::Fraction: return Unit::Fraction;
    default: return Unit::Number;
    }
}

/// The shortest number that is `inside`, or lies between it and `outside`: a bound that a person would write.
std::string boundBetween(double inside, double outside)
{
    constexpr int mostDigits = 15;
    const bool roundsUp = outside > inside;
    for (int digits = 2; digits <= mostDigits && inside != 0; ++digits) {
        const double step = std::pow(10, std::floor(std::log10(std::abs(inside))) + 1 - digits);
        const double rounded = step * (roundsUp ? std::ceil(inside / step) : std::floor(inside / step));
        const double bound = QString::number(rounded, 'g', mostDigits).toDouble();
        if (roundsUp ? inside <= bound && bound < outside : outside < bound && bound <= inside)
            return QString::number(bound, 'g', mostDigits).toStdString();
    }
    return toLiteral(inside);
}

std::string numberCondition(const RunRecord& run, const Range& range)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    double below = -infinity;
    double least = infinity;
    double most = -infinity;
    double above = infinity;
    for (const Result& result : run.results) {
        const auto value = range.quantity.valueOf(result);
        if (!value)
            continue;
        if (*value < range.from) {
            below = std::max(below, *value);
        } else if (*value > range.to) {
            above = std::min(above, *value);
        } else {
            least = std::min(least, *value);
            most = std::max(most, *value);
        }
    }
    const std::string& name = range.quantity.expression;
    if (above == infinity)
        return name + " >= " + boundBetween(least, below);
    const std::string upper = name + " <= " + boundBetween(most, above);
    return below == -infinity ? upper : boundBetween(least, below) + " <= " + upper;
}

std::string dimensionCondition(const KernelSpec& spec, const Range& range)
{
    std::vector<std::uint32_t> positions;
    for (std::size_t place = 0; place < range.quantity.positions.size(); ++place) {
        if (range.from <= static_cast<double>(place) && static_cast<double>(place) <= range.to)
            positions.push_back(range.quantity.positions[place]);
    }
    return valuesCondition(spec.dimensions[*range.quantity.dimension], positions);
}

} // namespace

Quantity dimensionQuantity(const KernelSpec& spec, const DimensionEffect& effect)
{
    const Dimension& dimension = spec.dimensions[effect.dimension];
    Quantity quantity{.axis = {.title = qs(dimension.name)}, .dimension = effect.dimension};
    for (const ValueEffect& value : effect.values)
        quantity.positions.push_back(value.value);
    std::ranges::stable_sort(quantity.positions, [&](std::uint32_t a, std::uint32_t b) {
        return std::is_lt(compareValues(dimension.values[a], dimension.values[b]));
    });

    std::vector<std::uint32_t> places(dimension.values.size());
    for (const std::uint32_t position : quantity.positions) {
        places[position] = quantity.axis.categories.size();
        quantity.axis.categories << qs(toText(dimension.values[position]));
    }
    quantity.valueOf = [places, index = effect.dimension](const Result& result) {
        return places[result.config[index]];
    };
    return quantity;
}

Quantity timeQuantity(const KernelSpec& spec)
{
    const auto timeOf = [](const Result& result) {
        const Timing* timing = rankedTiming(result);
        return timing ? std::optional(timing->median) : std::nullopt;
    };
    return {timeAxis(), timeOf, unlessShadowed(spec, "time_ms")};
}

Quantity teraflopsQuantity(const KernelSpec& spec)
{
    return {{.title = "TFLOP/s", .logarithmic = true}, teraflopsPerSecond, unlessShadowed(spec, "tflops")};
}

Quantity gigabytesQuantity(const KernelSpec& spec)
{
    return {{.title = "GB/s", .logarithmic = true}, gigabytesPerSecond, unlessShadowed(spec, "gbps")};
}

Quantity intensityQuantity(const KernelSpec& spec)
{
    // Reckoned as the filter does, so that both round alike.
    const auto intensityOf = [](const Result& result) {
        const auto teraflops = teraflopsPerSecond(result);
        const auto gigabytes = gigabytesPerSecond(result);
        return teraflops && gigabytes ? std::optional(*teraflops * 1000 / *gigabytes) : std::nullopt;
    };
    const bool isShadowed = unlessShadowed(spec, "tflops").empty() || unlessShadowed(spec, "gbps").empty();
    return {{.title = QObject::tr("FLOP per byte"), .logarithmic = true},
            intensityOf,
            isShadowed ? "" : "tflops * 1000 / gbps"};
}

Quantity columnQuantity(const Column& column, std::shared_ptr<const KernelSpec> columnSpec,
                        std::shared_ptr<const KernelSpec> runSpec)
{
    const auto valueOf = [read = column.value, to = std::move(columnSpec),
                          from = std::move(runSpec)](const Result& result) -> std::optional<double> {
        try {
            const auto config = translateConfig(*from, result.config, *to);
            const auto value = config ? read(*config) : std::nullopt;
            return value ? toNumber(*value) : std::nullopt;
        } catch (const Error&) {
            return std::nullopt; // The table shows the cause; a plot leaves the point out.
        }
    };
    return {{.title = qs(column.name), .unit = unitOf(column.format)}, valueOf, column.name};
}

Brushed applyBrush(const RunRecord& run, std::span<const Range> ranges)
{
    Brushed brushed;
    for (const Result& result : run.results) {
        const auto holds = [&](const Range& range) {
            const auto value = range.quantity.valueOf(result);
            return value && range.from <= *value && *value <= range.to;
        };
        if (std::ranges::all_of(ranges, holds))
            brushed.configs.push_back(result.config);
    }
    const auto isNameless = [](const Range& range) {
        return !range.quantity.dimension && range.quantity.expression.empty();
    };
    if (brushed.configs.empty() || std::ranges::any_of(ranges, isNameless))
        return brushed;
    for (const Range& range : ranges)
        brushed.condition = conjoin(brushed.condition, range.quantity.dimension ? dimensionCondition(*run.spec, range)
                                                                                : numberCondition(run, range));
    return brushed;
}

} // namespace ks::gui
