#include "app/gui/results/result_charts.h"

#include "app/gui/plots/run_text.h"
#include "app/gui/plots/time_charts.h"

#include <QObject>

#include <cmath>

namespace ks::gui {
namespace {

/// The same for a config in every redraw, so that points keep still while results arrive.
double spreadOf(const Config& config, std::size_t seed)
{
    constexpr std::size_t steps = 1024;
    const std::size_t hash = qHashBits(config.data(), config.size() * sizeof(Config::value_type), seed);
    return jitter * (2 * static_cast<double>(hash % steps) / steps - 1);
}

/// The baseline, the current config and the winner, each a series of the point that `pointOf` gives it, if any.
void singleOut(Chart& chart, const Focus& focus, Mark mark,
               const std::function<std::optional<Point>(std::size_t)>& pointOf)
{
    const auto add = [&](const QString& name, Tone tone, std::optional<std::size_t> index) {
        if (const auto point = index ? pointOf(*index) : std::nullopt)
            chart.series.push_back({.name = name, .mark = mark, .color = tone, .points = {*point}});
    };
    add(QObject::tr("baseline"), Tone::Muted, focus.pinned);
    add(QObject::tr("current"), Tone::Warning, focus.current);
    add(QObject::tr("winner"), Tone::Good, focus.findings->answer.winner);
}

/// The device's limit across the intensities of the points, and as far as its ridge.
Series roofOf(const RunSetup& setup, const Chart& chart)
{
    const double peak = setup.peakFlopsPerSecond / 1e12;
    const double ridge = setup.peakFlopsPerSecond / setup.peakBytesPerSecond;
    double least = ridge;
    double most = ridge;
    for (const Series& series : chart.series) {
        for (const Point& point : series.points) {
            least = std::min(least, point.x);
            most = std::max(most, point.x);
        }
    }
    constexpr double overhang = 4;
    least /= overhang;
    return {.name = QObject::tr("device's peak (f32)"),
            .mark = Mark::Line,
            .color = Tone::Muted,
            .points = {{least, peak * least / ridge}, {ridge, peak}, {most * overhang, peak}}};
}

} // namespace

Chart chartOf(const Focus& focus, const QString& title, Drag drag)
{
    return {.title = title,
            .provenance =
                provenanceOf(focus.run()) + (focus.findings->isFiltered() ? QObject::tr("; filtered") : QString()),
            .drag = drag,
            .emptyText = focus.findings->answer.winner ? QObject::tr("Too few dimensions vary among these results.")
                                                       : QObject::tr("No config has a time.")};
}

Chart histogramChart(const Focus& focus)
{
    const auto timeOf = [&](std::size_t index) { return rankedTiming(focus.run().results[index])->median; };
    const std::vector<std::size_t>& order = focus.findings->ranking.order;
    std::vector<double> times;
    std::ranges::transform(order, std::back_inserter(times), timeOf);
    Histogram histogram = histogramFor(times);

    Chart chart = chartOf(focus, QObject::tr("Configs by time"), Drag::BrushX);
    chart.x = timeAxis();
    chart.y = {.title = QObject::tr("configs"), .unit = Unit::Whole, .from = 0};
    chart.series = {histogramSeries(histogram, "config")};
    if (focus.selectedCount > 0) {
        chart.series.front().color = Tone::Muted;
        chart.series.front().opacity = 0.35;
        std::ranges::fill(histogram.counts, 0);
        for (const std::size_t index : order)
            histogram.counts[histogram.binOf(timeOf(index))] += focus.selected[index] ? 1 : 0;
        Series& selected = chart.series.emplace_back(histogramSeries(histogram, "config"));
        selected.name = QObject::tr("selected");
        selected.opacity = 1;
        selected.describe = nullptr;
    }
    if (const auto& gain = focus.findings->answer.gain; gain && !gain->pinned)
        chart.series.push_back({.name = QObject::tr("reference"),
                                .mark = Mark::Upright,
                                .color = Tone::Muted,
                                .points = {{gain->baseline.median}}});
    singleOut(chart, focus, Mark::Upright, [&](std::size_t index) {
        return rankedTiming(focus.run().results[index]) ? std::optional(Point{timeOf(index)}) : std::nullopt;
    });
    return chart;
}

Chart scatterChart(const Focus& focus, const Quantity& x, const Quantity& y)
{
    const auto pointOf = [&](std::size_t index) -> std::optional<Point> {
        const Result& result = focus.run().results[index];
        const auto across = x.valueOf(result);
        const auto up = y.valueOf(result);
        if (!across || !up || !rankedTiming(result))
            return {};
        return Point{.x = *across + (x.dimension ? spreadOf(result.config, 1) : 0),
                     .y = *up + (y.dimension ? spreadOf(result.config, 2) : 0),
                     .key = static_cast<std::uint32_t>(index)};
    };
    const auto describe = describeResults(focus.findings->run);
    Series dimmed{.color = Tone::Muted, .opacity = 0.3, .describe = describe};
    Series lit{
        .name = focus.selectedCount > 0 ? QObject::tr("selected") : QString(), .opacity = 0.75, .describe = describe};
    for (std::size_t index = 0; index < focus.run().results.size(); ++index) {
        if (const auto point = pointOf(index))
            (focus.isLit(index) ? lit : dimmed).points.push_back(*point);
    }

    Chart chart = chartOf(focus, QObject::tr("%1 against %2").arg(y.axis.title, x.axis.title), Drag::BrushBox);
    chart.x = x.axis;
    chart.y = y.axis;
    chart.emptyText = QObject::tr("No config has both %1 and %2.").arg(x.axis.title, y.axis.title);
    chart.series.push_back(std::move(dimmed));
    chart.series.push_back(std::move(lit));
    singleOut(chart, focus, Mark::Rings, pointOf);
    return chart;
}

Chart rooflineChart(const Focus& focus)
{
    const RunRecord& run = focus.run();
    Chart chart = scatterChart(focus, intensityQuantity(*run.spec), teraflopsQuantity(*run.spec));
    chart.title = QObject::tr("Roofline");
    chart.emptyText = QObject::tr("A roofline needs timed configs of a spec that gives flops and bytes under [bench].");
    if (chart.isEmpty())
        return chart;
    if (run.setup.peakFlopsPerSecond > 0 && run.setup.peakBytesPerSecond > 0)
        chart.series.insert(chart.series.begin(), roofOf(run.setup, chart));
    else
        chart.title = QObject::tr("Roofline, without a roof: this device's peaks are unknown");
    return chart;
}

} // namespace ks::gui
