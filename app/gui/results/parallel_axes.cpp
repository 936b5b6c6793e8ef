#include "app/gui/results/parallel_axes.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/results/result_charts.h"
#include "core/base/text.h"

#include <QObject>
#include <QRectF>

#include <cmath>

namespace ks::gui {

ParallelAxes::ParallelAxes(const Findings& findings, std::size_t mostDimensions)
{
    const std::vector<std::size_t>& order = findings.ranking.order;
    if (order.empty() || findings.dimensions.empty())
        return;
    const auto count = static_cast<std::ptrdiff_t>(std::min(mostDimensions, findings.dimensions.size()));
    m_axes.assign(findings.dimensions.rend() - count, findings.dimensions.rend());
    m_axes.push_back(timeQuantity(*findings.run->spec));
    m_fastest = *m_axes.back().valueOf(findings.run->results[order.front()]);
    m_slowest = std::max(*m_axes.back().valueOf(findings.run->results[order.back()]), m_fastest * 1.001);
}

double ParallelAxes::heightOf(const Quantity& axis, double value) const
{
    return axis.dimension ? value / static_cast<double>(axis.positions.size() - 1)
                          : std::log(value / m_fastest) / std::log(m_slowest / m_fastest);
}

double ParallelAxes::valueAt(const Quantity& axis, double height) const
{
    return axis.dimension ? height * static_cast<double>(axis.positions.size() - 1)
                          : m_fastest * std::pow(m_slowest / m_fastest, height);
}

Series ParallelAxes::linesOf(const RunRecord& run, std::span<const std::size_t> indices) const
{
    // Most configs share their segments, so each is drawn once, with heights that are all but equal taken as equal.
    constexpr std::size_t levels = 120;
    const auto levelOf = [](double height) { return static_cast<std::size_t>(height * (levels - 1)); };
    std::vector<bool> drawn(m_axes.size() * levels * levels);
    Series lines{.mark = Mark::Segments};
    for (const std::size_t index : indices) {
        double before = 0;
        for (std::size_t i = 0; i < m_axes.size(); ++i) {
            const double height = heightOf(m_axes[i], *m_axes[i].valueOf(run.results[index]));
            if (auto seen = drawn[(i * levels + levelOf(before)) * levels + levelOf(height)]; i > 0 && !seen) {
                seen = true;
                lines.points.push_back({static_cast<double>(i - 1), before});
                lines.points.push_back({static_cast<double>(i), height});
            }
            before = height;
        }
    }
    return lines;
}

Series ParallelAxes::labels() const
{
    constexpr int timeLabels = 6;
    Series labels{.mark = Mark::Labels, .color = Tone::Muted};
    for (std::size_t i = 0; i < m_axes.size(); ++i) {
        const Quantity& axis = m_axes[i];
        const qsizetype count = axis.dimension ? axis.axis.categories.size() : timeLabels;
        for (qsizetype place = 0; place < count; ++place) {
            const double height = static_cast<double>(place) / static_cast<double>(count - 1);
            labels.points.push_back({static_cast<double>(i), height});
            labels.labels << (axis.dimension ? axis.axis.categories[place]
                                             : qs(formatMilliseconds(valueAt(axis, height))));
        }
    }
    return labels;
}

Chart ParallelAxes::chart(const Focus& focus) const
{
    const Findings& findings = *focus.findings;
    const bool showsAll = m_axes.empty() || m_axes.size() > findings.dimensions.size();
    Chart chart = chartOf(focus,
                          showsAll ? QObject::tr("Parallel coordinates")
                                   : QObject::tr("The %1 dimensions that matter most").arg(m_axes.size() - 1),
                          Drag::BrushBox);
    if (m_axes.empty())
        return chart;
    chart.y = {.from = -0.05, .to = 1.05, .hidden = true};
    Series spines{.mark = Mark::Segments, .color = Tone::Muted, .opacity = 0.5};
    for (const Quantity& axis : m_axes) {
        const auto x = static_cast<double>(chart.x.categories.size());
        spines.points.insert(spines.points.end(), {{x, 0}, {x, 1}});
        chart.x.categories << axis.axis.title;
    }

    const auto add = [&](const QString& name, Tone tone, double opacity, std::span<const std::size_t> indices) {
        Series& series = chart.series.emplace_back(linesOf(focus.run(), indices));
        series.name = name;
        series.color = tone;
        series.opacity = opacity;
    };
    const std::span order(findings.ranking.order);
    add({}, Tone::Muted, 0.16, order);
    if (focus.selectedCount > 0) {
        std::vector<std::size_t> selected;
        std::ranges::copy_if(order, std::back_inserter(selected),
                             [&](std::size_t index) { return focus.selected[index]; });
        add(QObject::tr("selected"), Tone::Accent, 0.6, selected);
    } else {
        const std::size_t fastest = std::min<std::size_t>(order.size() / 10 + 1, 25);
        add(fastest > 1 ? QObject::tr("fastest %1").arg(fastest) : QString(), Tone::Accent, 0.5, order.first(fastest));
    }
    if (focus.current && rankedTiming(focus.run().results[*focus.current]))
        add(QObject::tr("current"), Tone::Warning, 1, std::array{*focus.current});
    add(QObject::tr("winner"), Tone::Good, 1, order.first(1));
    chart.series.push_back(std::move(spines));
    chart.series.push_back(labels());
    return chart;
}

std::vector<Range> ParallelAxes::rangesIn(const QRectF& area) const
{
    std::vector<Range> ranges;
    for (std::size_t i = 0; i < m_axes.size(); ++i) {
        const auto x = static_cast<double>(i);
        if ((area.left() <= x && x <= area.right()) || std::round(area.center().x()) == x)
            ranges.push_back({m_axes[i], valueAt(m_axes[i], area.top()), valueAt(m_axes[i], area.bottom())});
    }
    return ranges;
}

} // namespace ks::gui
