#include "app/gui/profile/profile_charts.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/plots/time_charts.h"
#include "core/base/text.h"
#include "core/results/labels.h"

#include <QObject>

#include <cmath>

namespace ks::gui {
namespace {

constexpr std::size_t liveLaunches = 400;

Axis launchAxis()
{
    return {.title = QObject::tr("launch"), .unit = Unit::Whole};
}

QString describeLaunch(const Point& point)
{
    return QObject::tr("Launch %1: %2").arg(tickText(point.x, Unit::Whole), qs(formatMilliseconds(point.y)));
}

Point pointOf(const RunRecord& run, std::size_t index)
{
    Point point{.x = static_cast<double>(index + 1), .y = Point::none, .key = static_cast<std::uint32_t>(index)};
    if (const Timing* timing = rankedTiming(run.results[index])) {
        point.y = timing->median;
        point.low = timing->low;
        point.high = timing->high;
    }
    return point;
}

/// A chart about the tally's subject, with no series yet.
Chart subjectChart(const RunRecord& run, const RunTally& tally, const QString& title)
{
    Chart chart{.title = title.arg(tally.current ? QObject::tr("current config") : QObject::tr("best config")),
                .provenance = provenanceOf(run),
                .emptyText = QObject::tr("Click a config above to see its samples.")};
    if (const auto subject = tally.subject()) {
        const Result& result = run.results[*subject];
        chart.provenance = qs(shortConfigText(*run.spec, result.config)) + "; " + chart.provenance;
        chart.emptyText = rankedTiming(result)
                              ? QObject::tr("The recording holds no samples of this config.")
                              : QObject::tr("This config has no time: %1.").arg(qs(nameOf(result.measurement.status)));
    }
    return chart;
}

const Measurement* sampledSubject(const RunRecord& run, const RunTally& tally)
{
    const Result* result = tally.subject() ? &run.results[*tally.subject()] : nullptr;
    return result && rankedTiming(*result) && !result->measurement.samples.empty() ? &result->measurement : nullptr;
}

Series intervalOf(const Timing& timing, Mark mark)
{
    return {.mark = mark, .color = Tone::Warning, .points = {{timing.median, timing.median, timing.low, timing.high}}};
}

} // namespace

Chart timelineChart(const SharedRun& run, const RunTally& tally)
{
    const auto describe = describeResults(run);
    const bool isRecorded = !run->setup.recordedBy.empty();
    Series timed{.name = isRecorded ? QObject::tr("recorded time") : QObject::tr("median, 95% interval"),
                 .opacity = 0.8,
                 .describe = describe};
    Series throttled{.name = QObject::tr("throttled"), .color = Tone::Muted, .describe = describe};
    Series failed{.name = QObject::tr("failed"), .mark = Mark::Crosses, .color = Tone::Bad, .describe = describe};
    Series best{.name = QObject::tr("best so far"), .mark = Mark::Steps, .color = Tone::Good};
    Series current{.name = QObject::tr("current"), .mark = Mark::Rings, .color = Tone::Warning};
    Series reference{.name = QObject::tr("reference"), .mark = Mark::Level, .color = Tone::Muted};

    timed.points.reserve(run->results.size());
    for (std::size_t i = 0; i < run->results.size(); ++i) {
        const Point point = pointOf(*run, i);
        (std::isnan(point.y)                     ? failed
         : run->results[i].measurement.throttled ? throttled
                                                 : timed)
            .points.push_back(point);
        if (!std::isnan(point.y) && (best.points.empty() || point.y < best.points.back().y))
            best.points.push_back(point);
    }
    const auto count = static_cast<double>(run->results.size());
    if (!best.points.empty())
        best.points.push_back({count + 0.5, best.points.back().y});
    if (tally.current)
        current.points = {pointOf(*run, *tally.current)};
    if (run->referenceTiming && count > 0)
        reference.points = {{0, run->referenceTiming->median}};

    Chart chart{.title = QObject::tr("Time of each config"),
                .provenance = provenanceOf(*run),
                .x = {.title = QObject::tr("configs, in the order measured"),
                      .unit = Unit::Whole,
                      .from = -count / 100,
                      .to = std::max(count * 1.01 + 1, 10.0)},
                .y = timeAxis(),
                .emptyText = QObject::tr("Waiting for the first config…")};
    chart.y.hidden = best.points.empty(); // Failures have no time to scale it by.
    for (Series* series : {&reference, &timed, &throttled, &failed, &best, &current})
        chart.series.push_back(std::move(*series));
    return chart;
}

Chart samplesChart(const RunRecord& run, const RunTally& tally)
{
    Chart chart = subjectChart(run, tally, QObject::tr("Samples of the %1"));
    chart.x = launchAxis();
    chart.y = timeAxis();
    if (const Measurement* subject = sampledSubject(run, tally)) {
        Series samples{.describe = describeLaunch};
        for (const float sample : subject->samples)
            samples.points.push_back({static_cast<double>(samples.points.size() + 1), sample});
        chart.series = {intervalOf(*subject->timing, Mark::Level), std::move(samples)};
    }
    return chart;
}

Chart distributionChart(const RunRecord& run, const RunTally& tally)
{
    Chart chart = subjectChart(run, tally, QObject::tr("Distribution of the %1"));
    if (const Measurement* subject = sampledSubject(run, tally)) {
        const std::vector<double> times(subject->samples.begin(), subject->samples.end());
        chart.x = timeAxis();
        chart.y = {.title = QObject::tr("launches"), .unit = Unit::Whole, .from = 0};
        chart.series = {histogramSeries(histogramFor(times), "sample"), intervalOf(*subject->timing, Mark::Upright)};
    }
    return chart;
}

void LiveSamples::add(const Config& config, std::span<const float> milliseconds)
{
    if (std::exchange(m_config, config) != config)
        m_firstOfConfig = m_launches;
    m_launches += milliseconds.size();
    m_samples.insert(m_samples.end(), milliseconds.begin(), milliseconds.end());
    if (m_samples.size() > liveLaunches)
        m_samples.erase(m_samples.begin(), m_samples.end() - liveLaunches);
}

Chart LiveSamples::chart(const Timing* best) const
{
    Series earlier{.color = Tone::Muted, .opacity = 0.55, .describe = describeLaunch};
    Series latest{.name = QObject::tr("latest config"), .describe = describeLaunch};
    Series level{.name = QObject::tr("best"), .mark = Mark::Level, .color = Tone::Good};
    std::size_t launch = m_launches - m_samples.size();
    for (const float sample : m_samples) {
        Series& series = launch < m_firstOfConfig ? earlier : latest;
        series.points.push_back({static_cast<double>(++launch), sample});
    }
    if (best && !m_samples.empty())
        level.points = {{0, best->median, best->low, best->high}};
    return {.title = QObject::tr("Live samples"),
            .x = launchAxis(),
            .y = timeAxis(),
            .series = {std::move(level), std::move(earlier), std::move(latest)},
            .emptyText = QObject::tr("Each launch's time appears here as it comes in.")};
}

} // namespace ks::gui
