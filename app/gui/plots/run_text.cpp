#include "app/gui/plots/run_text.h"

#include "app/gui/common/qt_text.h"
#include "core/results/labels.h"

#include <QDateTime>

namespace ks::gui {

QString capitalized(QString text)
{
    return text.replace(0, 1, text.left(1).toUpper());
}

QString ratioText(double ratio)
{
    return QString::number(ratio, 'f', ratio < 10 ? 2 : 1) + "×";
}

QString dateText(const std::string& timestamp)
{
    const QDateTime moment = QDateTime::fromString(qs(timestamp), Qt::ISODate);
    return moment.isValid() ? moment.toLocalTime().toString("yyyy-MM-dd HH:mm") : qs(timestamp);
}

QString titleOf(const RunRecord& run)
{
    return qs(runTitle(run.spec->name, run.setup));
}

QString provenanceOf(const RunRecord& run)
{
    const QString method = qs(methodLabel(run.setup));
    return method.isEmpty() ? titleOf(run) : titleOf(run) + "; " + method;
}

std::function<QString(const Point&)> describeResults(SharedRun run)
{
    return [run = std::move(run)](const Point& point) {
        const Result& result = run->results[point.key];
        const Measurement& measurement = result.measurement;
        const Timing* timing = rankedTiming(result);
        QStringList lines{timing ? qs(timingLabel(*timing) + ", " + verificationLabel(run->setup, measurement))
                                 : qs(nameOf(measurement.status)),
                          qs(notesLabel(result)), qs(shortConfigText(*run->spec, result.config)),
                          qs(measurement.message).left(300)};
        lines.removeAll(QString());
        return lines.join('\n');
    };
}

} // namespace ks::gui
