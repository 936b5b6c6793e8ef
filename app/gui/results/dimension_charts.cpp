#include "app/gui/results/dimension_charts.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/plots/time_charts.h"
#include "app/gui/results/result_charts.h"
#include "core/base/text.h"

#include <QObject>

#include <cmath>
#include <set>

namespace ks::gui {
namespace {

QString describeValue(const QString& heading, const ValueEffect& value)
{
    const auto time = [](double milliseconds) { return qs(formatMilliseconds(milliseconds)); };
    QStringList lines{heading + ": " + qs(countOf(value.succeeded + value.failed, "config"))};
    if (value.failed > 0)
        lines.front() += QObject::tr(", %1 failed").arg(qs(groupDigits(value.failed)));
    if (value.succeeded > 0) {
        lines << QObject::tr("best %1, median %2").arg(time(value.best), time(value.median))
              << QObject::tr("middle half %1 to %2").arg(time(value.lowerQuartile), time(value.upperQuartile));
    }
    return lines.join('\n');
}

} // namespace

Chart heatMapChart(const Focus& focus, const Quantity& x, const Quantity& y)
{
    const std::vector<Result>& results = focus.run().results;
    const auto cellOf = [&](std::size_t index) {
        return Point{
            .x = *x.valueOf(results[index]), .y = *y.valueOf(results[index]), .key = static_cast<std::uint32_t>(index)};
    };
    const auto timeOf = [&](std::size_t index) { return results[index].measurement.timing->median; };
    Chart chart = chartOf(focus, QObject::tr("Best time by %1 and %2").arg(x.axis.title, y.axis.title), Drag::BrushBox);
    const auto winner = focus.findings->answer.winner;
    if (!winner)
        return chart;

    std::set<std::pair<std::uint32_t, std::uint32_t>> litPairs;
    for (std::size_t index = 0; index < focus.selected.size(); ++index) {
        if (focus.selected[index])
            litPairs.emplace(results[index].config[*x.dimension], results[index].config[*y.dimension]);
    }
    const auto bests = bestByPair(results, *x.dimension, *y.dimension);
    double slowest = 0;
    for (const auto& [pair, index] : bests)
        slowest = std::max(slowest, timeOf(index));

    Series lit{.mark = Mark::Cells, .describe = describeResults(focus.findings->run)};
    Series dimmed{.mark = Mark::Cells, .opacity = 0.22, .describe = lit.describe};
    const double span = std::log(slowest / timeOf(*winner));
    for (const auto& [pair, index] : bests) {
        Series& series = litPairs.empty() || litPairs.contains(pair) ? lit : dimmed;
        series.points.push_back(cellOf(index));
        series.points.back().shade = span > 0 ? static_cast<float>(std::log(slowest / timeOf(index)) / span) : 1;
        series.labels << qs(formatMilliseconds(timeOf(index)));
    }

    chart.x = x.axis;
    chart.y = y.axis;
    chart.rampFrom = qs(formatMilliseconds(slowest));
    chart.rampTo = qs(formatMilliseconds(timeOf(*winner)));
    chart.series = {std::move(dimmed), std::move(lit)};
    if (focus.current)
        chart.series.push_back({QObject::tr("current"), Mark::Frames, Tone::Warning, 1, {cellOf(*focus.current)}});
    chart.series.push_back({QObject::tr("winner"), Mark::Frames, Tone::Good, 1, {cellOf(*winner)}});
    return chart;
}

Chart sharesChart(const Focus& focus, std::size_t chosen)
{
    const Findings& findings = *focus.findings;
    Chart chart = chartOf(focus, QObject::tr("What matters"), Drag::Pan);
    if (!findings.answer.winner)
        return chart;
    chart.x = {.title = QObject::tr("variance explained"), .unit = Unit::Fraction, .from = 0};
    chart.y.reversed = true;
    for (const Quantity& dimension : findings.dimensions)
        chart.y.categories << dimension.axis.title;
    // A few dimensions would otherwise make bars as thick as they are long.
    chart.y.to = std::max(static_cast<double>(findings.effects.size()), 8.0) - 0.5;

    const auto describe = [names = chart.y.categories](const Point& bar) {
        return QObject::tr("%1 alone explains %2% of the variance of log time")
            .arg(names[bar.key], QString::number(bar.x * 100, 'f', 1));
    };
    chart.series = {{.mark = Mark::Bars, .opacity = 0.4, .describe = describe},
                    {.mark = Mark::Bars, .describe = describe}};
    for (std::uint32_t i = 0; i < findings.effects.size(); ++i)
        chart.series[i == chosen].points.push_back(
            {.x = findings.effects[i].share, .y = static_cast<double>(i), .key = i});
    return chart;
}

Chart valuesChart(const Focus& focus, std::size_t effect)
{
    const Findings& findings = *focus.findings;
    if (effect >= findings.effects.size())
        return chartOf(focus, {}, Drag::Pan);
    const Quantity& dimension = findings.dimensions[effect];
    std::vector<bool> isLit(dimension.positions.size(), focus.selected.empty());
    for (std::size_t index = 0; index < focus.selected.size(); ++index) {
        if (focus.selected[index])
            isLit[static_cast<std::size_t>(*dimension.valueOf(focus.run().results[index]))] = true;
    }

    const auto valueAt = [findings = focus.findings, effect](std::size_t place) -> const ValueEffect& {
        return *std::ranges::lower_bound(findings->effects[effect].values,
                                         findings->dimensions[effect].positions[place], {}, &ValueEffect::value);
    };
    const auto describe = [valueAt, axis = dimension.axis](const Point& box) {
        return describeValue(axis.title + '=' + axis.categories[box.key], valueAt(box.key));
    };
    Series lit{.name = QObject::tr("median, quartiles"), .mark = Mark::Boxes, .describe = describe};
    Series dimmed{.mark = Mark::Boxes, .color = Tone::Muted, .opacity = 0.6, .describe = describe};
    Series best{.name = QObject::tr("best"), .color = Tone::Good};
    Series failed{.name = QObject::tr("all failed"), .mark = Mark::Crosses, .color = Tone::Bad, .describe = describe};
    for (std::uint32_t place = 0; place < dimension.positions.size(); ++place) {
        const ValueEffect& value = valueAt(place);
        const auto x = static_cast<double>(place);
        if (value.succeeded == 0) {
            failed.points.push_back({.x = x, .y = Point::none, .key = place});
            continue;
        }
        (isLit[place] ? lit : dimmed)
            .points.push_back({x, value.median, value.lowerQuartile, value.upperQuartile, Point::none, place});
        best.points.push_back({x, value.best});
    }

    Chart chart = chartOf(focus, QObject::tr("Time by %1").arg(dimension.axis.title), Drag::BrushX);
    chart.x = dimension.axis;
    chart.y = timeAxis();
    chart.series = {std::move(dimmed), std::move(lit), std::move(best), std::move(failed)};
    return chart;
}

} // namespace ks::gui
