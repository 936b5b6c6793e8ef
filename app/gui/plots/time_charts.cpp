#include "app/gui/plots/time_charts.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"

#include <QObject>

#include <cmath>

namespace ks::gui {

Axis timeAxis()
{
    return {.title = QObject::tr("time"), .unit = Unit::Milliseconds, .logarithmic = true};
}

Histogram histogramFor(std::span<const double> times)
{
    return histogramOf(times, std::clamp<std::size_t>(std::lround(2 * std::sqrt(times.size())), 6, 60));
}

Series histogramSeries(const Histogram& histogram, const char* noun)
{
    Series series{.mark = Mark::Columns, .opacity = 0.75, .describe = [noun](const Point& bin) {
                      return QObject::tr("%1 from %2 to %3")
                          .arg(qs(countOf(std::llround(bin.y), noun)), qs(formatMilliseconds(bin.low)),
                               qs(formatMilliseconds(bin.high)));
                  }};
    for (std::size_t i = 0; i < histogram.counts.size(); ++i) {
        const double from = histogram.edges[i];
        const double to = histogram.edges[i + 1];
        if (histogram.counts[i] > 0)
            series.points.push_back({std::sqrt(from * to), static_cast<double>(histogram.counts[i]), from, to});
    }
    return series;
}

} // namespace ks::gui
