#include "app/gui/profile/failures_view.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/plots/value_table_view.h"
#include "core/results/labels.h"

#include <QFontDatabase>
#include <QPlainTextEdit>

namespace ks::gui {
namespace {

Table failureTable(const SharedRun& run, const std::vector<std::size_t>& failed)
{
    const auto cellsOf = [run, failed](std::size_t row) -> std::vector<TableCell> {
        const Result& result = run->results[failed[row]];
        return {{qs(nameOf(result.measurement.status)), Tone::Bad}, {qs(shortConfigText(*run->spec, result.config))}};
    };
    return {{{FailuresView::tr("Status")}, {FailuresView::tr("Config"), Heading::Kind::Long}}, failed.size(), cellsOf};
}

QString logOf(const RunRecord& run, const Result& result)
{
    const Measurement& measurement = result.measurement;
    QStringList parts{qs(measurement.message), qs(measurement.log).trimmed()};
    parts.removeAll(QString());
    if (parts.isEmpty())
        parts << FailuresView::tr("This config left no message and no log.");
    parts << qs(configText(*run.spec, result.config));
    return parts.join("\n\n");
}

} // namespace

FailuresView::FailuresView(QWidget* parent)
    : QSplitter(parent), m_table(new ValueTableView(tr("Failed configs"))), m_log(new QPlainTextEdit)
{
    m_table->setEmptyText(tr("No config has failed."));
    m_log->setAccessibleName(tr("Log"));
    m_log->setPlaceholderText(tr("Choose a config to read its cause and its log."));
    m_log->setReadOnly(true);
    m_log->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    addWidget(m_table);
    addWidget(m_log);
    setChildrenCollapsible(false);
    setSizes({1000, 1000});
    connect(m_table, &ValueTableView::rowChosen, this, [this](std::size_t row) { emit resultChosen(m_failed[row]); });
}

void FailuresView::showRun(const SharedRun& run, const RunTally& tally)
{
    m_failed = tally.failed;
    m_table->setTable(failureTable(run, m_failed));
    const auto row = std::ranges::find(m_failed, tally.current);
    m_table->markRow(row == m_failed.end() ? std::nullopt : std::optional(row - m_failed.begin()));

    // A config that succeeded may have printed something too; one that did not gives way to the first failure.
    const bool currentHasLog =
        row != m_failed.end() || (tally.current && !run->results[*tally.current].measurement.log.empty());
    const auto shown = currentHasLog      ? tally.current
                       : m_failed.empty() ? std::nullopt
                                          : std::optional(m_failed.front());
    const QString text = shown ? logOf(*run, run->results[*shown]) : QString();
    if (std::exchange(m_logText, text) != text)
        m_log->setPlainText(text);
}

} // namespace ks::gui
