#include "app/gui/results/answer_view.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/plots/value_table_view.h"
#include "app/gui/results/result_charts.h"
#include "core/base/text.h"
#include "core/results/labels.h"

#include <QBoxLayout>
#include <QSplitter>

namespace ks::gui {
namespace {

/// Has a column for each dimension that has a choice; values that the winner shares are muted.
/// `ranks` are places in the ranking's order.
Table rankingTable(const std::shared_ptr<const Focus>& focus, std::vector<std::size_t> ranks)
{
    constexpr auto number = Heading::Kind::Number;
    Table table{
        {{AnswerView::tr("Rank"), number}, {AnswerView::tr("Time"), number}, {AnswerView::tr("vs best"), number}},
        ranks.size()};
    for (const Dimension& dimension : focus->run().spec->dimensions) {
        if (dimension.values.size() > 1)
            table.headings.push_back({qs(dimension.name), number});
    }
    table.headings.push_back({AnswerView::tr("Notes")});

    table.cellsOf = [focus, ranks = std::move(ranks)](std::size_t row) {
        const Ranking& ranking = focus->findings->ranking;
        const RunRecord& run = focus->run();
        const std::size_t rank = ranks[row];
        const Result& result = run.results[ranking.order[rank]];
        const Result& winner = run.results[ranking.order.front()];
        const double loss = result.measurement.timing->median / winner.measurement.timing->median;
        std::vector<TableCell> cells{{qs(groupDigits(rank + 1)), Tone::Muted},
                                     {qs(timingLabel(*result.measurement.timing))},
                                     {.text = ratioText(loss), .bar = 1 / loss}};
        if (rank == 0 || ranking.places[rank] == 1)
            cells.front() = {rank == 0 ? AnswerView::tr("winner") : AnswerView::tr("tied"), Tone::Good};
        for (std::size_t i = 0; i < result.config.size(); ++i) {
            const bool isShared = rank > 0 && result.config[i] == winner.config[i];
            if (const std::vector<Value>& values = run.spec->dimensions[i].values; values.size() > 1)
                cells.push_back(
                    {qs(toText(values[result.config[i]])), isShared ? std::optional(Tone::Muted) : std::nullopt});
        }
        QStringList notes{ranking.order[rank] == focus->pinned ? AnswerView::tr("baseline") : QString(),
                          qs(notesLabel(result))};
        notes.removeAll(QString());
        cells.push_back({notes.join(", "), Tone::Muted});
        return cells;
    };
    return table;
}

/// "116,928 results; 3 wrong, 1 crashed"
QString tallyText(const Findings& findings)
{
    QString text = qs(countOf(findings.run->results.size(), "result"));
    if (findings.isFiltered())
        text = AnswerView::tr("%1 under the filter, of %2").arg(text, qs(groupDigits(findings.whole->results.size())));
    QStringList failures;
    for (const auto& [status, count] : findings.answer.failures)
        failures << qs(groupDigits(count)) + ' ' + qs(nameOf(status));
    return failures.isEmpty() ? text : QString("%1 (%2)").arg(text, failures.join(", "));
}

QString setupText(const RunRecord& run)
{
    QStringList lines;
    for (const auto& [heading, text] : setupFacts(run.setup)) {
        if (!text.empty())
            lines << qs(heading) + ": " + qs(text);
    }
    return lines.join('\n');
}

} // namespace

AnswerView::AnswerView(ResultsModel& model)
    : FocusView(model), m_time(new Figure), m_gain(new Figure), m_ties(new Figure), m_close(new Figure),
      m_rate(new Figure), m_winner(paragraph(Voice::Body)), m_details(paragraph(Voice::Quiet)),
      m_caveats(new Banner(Banner::Closing::ByOwner)), m_ranking(new ValueTableView(tr("Ranking"))),
      m_histogram(new FocusPlot(model, "histogram"))
{
    auto* figures = new QHBoxLayout;
    for (Figure* figure : {m_time, m_gain, m_ties, m_close, m_rate})
        figures->addWidget(figure);
    figures->addStretch();
    auto* lists = new QSplitter(Qt::Vertical);
    lists->addWidget(m_ranking);
    lists->addWidget(m_histogram);
    lists->setSizes({1000, 1000});
    m_ranking->setEmptyText(tr("No config under the filter has a time. The Profile page lists any failures."));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addLayout(figures);
    layout->addWidget(m_winner);
    layout->addWidget(m_details);
    layout->addWidget(m_caveats);
    layout->addWidget(lists, 1);

    const auto brush = [&model](double from, double to) {
        model.brush({{timeQuantity(*model.focus()->run().spec), from, to}});
    };
    connect(m_histogram, &Plot::picked, this, [brush](const Point& bin) { brush(bin.low, bin.high); });
    connect(m_histogram, &Plot::brushed, this, [brush](const QRectF& area) { brush(area.left(), area.right()); });
    connect(m_ranking, &ValueTableView::rowChosen, this,
            [this, &model](std::size_t row) { model.makeCurrent(m_listed[row]); });
}

void AnswerView::scrollToWinner()
{
    m_ranking->scrollToTop();
}

void AnswerView::refresh(const Focus& focus)
{
    const Findings& findings = *focus.findings;
    const RunRecord& run = focus.run();
    showFigures(findings);
    const auto winner = findings.answer.winner;
    showText(*m_winner,
             winner ? tr("Winner: %1").arg(qs(shortConfigText(*run.spec, run.results[*winner].config))) : QString());

    QStringList details{tallyText(findings)};
    if (!run.started.empty())
        details << dateText(run.started);
    if (!run.setup.driver.empty())
        details << tr("driver %1").arg(qs(run.setup.driver));
    m_details->setText(details.join(" · "));
    m_details->setToolTip(plainToolTip(setupText(run)));

    // The page's heading and the winner's caption say already that a recording is one.
    QStringList caveats;
    for (const std::string& caveat : findings.answer.caveats)
        caveats << qs(caveat);
    if (caveats.isEmpty() || !run.setup.recordedBy.empty())
        m_caveats->hide();
    else
        m_caveats->showMessage(Tone::Warning, caveats.join(' '));

    showRanking(focus);
    m_histogram->draw(histogramChart);
}

void AnswerView::showFigures(const Findings& findings)
{
    const Answer& answer = findings.answer;
    for (Figure* figure : {m_gain, m_ties, m_close, m_rate})
        figure->hide();
    if (!answer.winner)
        return m_time->set(tr("No winner"), tr("no config has a time"));

    const Result& winner = findings.run->results[*answer.winner];
    m_time->set(qs(timingLabel(*winner.measurement.timing)),
                qs(verificationLabel(findings.run->setup, winner.measurement)));
    if (const auto& gain = answer.gain) {
        const QString caption = gain->isTie ? tr("with the %1") : tr("as fast as the %1");
        m_gain->set(gain->isTie ? tr("Tied") : ratioText(gain->speedup),
                    caption.arg(gain->pinned ? tr("baseline") : tr("reference")));
        m_gain->setToolTip(plainToolTip(qs(gainLabel(*gain))));
    }
    m_ties->set(qs(groupDigits(answer.ties.size())), answer.ties.size() == 1 ? tr("ties with it") : tr("tie with it"));
    m_close->set(qs(groupDigits(answer.withinFivePercent - 1)), tr("more within 5%"));
    if (const auto teraflops = teraflopsPerSecond(winner))
        m_rate->set(QString::number(*teraflops < 1 ? *teraflops * 1000 : *teraflops, 'g', 4),
                    *teraflops < 1 ? "GFLOP/s" : "TFLOP/s");
    else if (const auto gigabytes = gigabytesPerSecond(winner))
        m_rate->set(QString::number(*gigabytes, 'g', 4), "GB/s");
}

void AnswerView::showRanking(const Focus& focus)
{
    const std::vector<std::size_t>& order = focus.findings->ranking.order;
    // One selected row is a config being looked at; more are a set to be listed.
    const bool listsAll = focus.selectedCount < 2;
    std::vector<std::size_t> ranks;
    m_listed.clear();
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        if (listsAll || focus.selected[order[rank]]) {
            ranks.push_back(rank);
            m_listed.push_back(order[rank]);
        }
    }
    m_ranking->setTable(rankingTable(model().focus(), std::move(ranks)));
    const auto row = std::ranges::find(m_listed, focus.current);
    m_ranking->markRow(row == m_listed.end() ? std::nullopt : std::optional(row - m_listed.begin()));
}

} // namespace ks::gui
