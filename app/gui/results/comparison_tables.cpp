#include "app/gui/results/comparison_tables.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "core/base/text.h"
#include "core/results/labels.h"

#include <cmath>
#include <ranges>

namespace ks::gui {
namespace {

using Kind = Heading::Kind;

TableCell timeCell(const ComparedResult& compared)
{
    if (!compared.result)
        return {QObject::tr("not run"), Tone::Muted};
    const Timing* timing = rankedTiming(*compared.result);
    return timing ? TableCell{qs(formatMilliseconds(timing->median))}
                  : TableCell{qs(nameOf(compared.result->measurement.status)), Tone::Bad};
}

TableCell lossCell(const ComparedResult& compared)
{
    TableCell cell = timeCell(compared);
    if (compared.loss)
        cell.text += *compared.loss > 1 ? QObject::tr(", %1 the best").arg(ratioText(*compared.loss))
                                        : QObject::tr(", the best");
    return cell;
}

TableCell changeCell(const ComparedResult& compared)
{
    const QString name = qs(nameOf(compared.change));
    switch (compared.change) {
    case Change::Faster: return {ratioText(1 / *compared.ratio) + ' ' + name, Tone::Good};
    case Change::Slower: return {ratioText(*compared.ratio) + ' ' + name, Tone::Bad};
    case Change::Fixed: return {name, Tone::Good};
    case Change::Broke: return {name, Tone::Bad};
    default: return {name, Tone::Muted};
    }
}

QString countsText(const Comparison& comparison, std::size_t run)
{
    QStringList counts;
    for (const auto& [change, count] : comparison.changes(run))
        counts << qs(groupDigits(count)) + ' ' + qs(nameOf(change));
    return counts.join(", ");
}

/// How far the config moved in the later runs where it fares so; nothing if it does in none.
std::optional<double> sizeOfChange(const ComparedConfig& config, Change change)
{
    std::optional<double> size;
    for (const ComparedResult& later : std::span(config.in).subspan(1)) {
        if (later.change == change)
            size = std::max(size.value_or(0), std::abs(std::log(later.ratio.value_or(1))));
    }
    return size;
}

} // namespace

QString verdictText(const Comparison& comparison)
{
    if (!comparison.bestSingleChoice)
        return QObject::tr("No config succeeded in every run, so there is no single choice.");
    const ComparedConfig& choice = comparison.configs[*comparison.bestSingleChoice];
    return QObject::tr("Best single choice, at worst %1 a winner's time: %2")
        .arg(ratioText(*choice.worstLoss), qs(comparison.textOf(choice)));
}

Table summaryTable(const Comparison& comparison)
{
    const std::size_t runs = comparison.runs.size();
    std::vector<std::vector<TableCell>> rows;
    const auto addRow = [&](const QString& title, const std::function<TableCell(std::size_t run)>& cellOf) {
        std::vector<TableCell>& row = rows.emplace_back(1, TableCell{title, Tone::Muted});
        for (std::size_t run = 0; run < runs; ++run)
            row.push_back(cellOf(run));
    };
    addRow(QObject::tr("Measured"),
           [&](std::size_t run) { return TableCell{qs(methodLabel(comparison.runs[run]->setup))}; });
    for (const SetupDifference& difference : comparison.differences)
        addRow(qs(difference.what), [&](std::size_t run) {
            return difference.values[run].empty() ? TableCell{QObject::tr("unknown"), Tone::Muted}
                                                  : TableCell{qs(difference.values[run])};
        });
    addRow(QObject::tr("Winner"), [&](std::size_t run) {
        const auto winner = comparison.winners[run];
        return winner ? TableCell{qs(comparison.textOf(comparison.configs[*winner]))}
                      : TableCell{QObject::tr("none"), Tone::Bad};
    });
    for (std::size_t owner = 0; owner < runs; ++owner) {
        if (const auto winner = comparison.winners[owner])
            addRow(QObject::tr("%1's winner").arg(qs(runLetter(owner))),
                   [&](std::size_t run) { return lossCell(comparison.configs[*winner].in[run]); });
    }
    addRow(QObject::tr("Against A"),
           [&](std::size_t run) { return TableCell{run > 0 ? countsText(comparison, run) : QString()}; });

    Table table{{Heading{}}, rows.size(), [rows](std::size_t row) { return rows[row]; }};
    for (std::size_t run = 0; run < runs; ++run) {
        const RunRecord& record = *comparison.runs[run];
        // Some recordings name their device only in the file's name.
        const std::string name =
            record.setup.device.empty() ? record.spec->file.filename().string() : record.setup.device;
        table.headings.push_back({qs(runLetter(run) + ": " + name), Kind::Long});
    }
    return table;
}

std::vector<const ComparedConfig*> listedConfigs(const Comparison& comparison, std::optional<Change> only)
{
    std::vector<std::pair<double, const ComparedConfig*>> listed;
    for (const ComparedConfig& config : comparison.configs) {
        if (const auto size = only ? sizeOfChange(config, *only) : 0.0)
            listed.emplace_back(*size, &config);
    }
    if (only)
        std::ranges::stable_sort(listed, std::greater(), &std::pair<double, const ComparedConfig*>::first);
    const auto configs = std::views::values(listed);
    return {configs.begin(), configs.end()};
}

Table configTable(const SharedComparison& comparison, std::vector<const ComparedConfig*> listed)
{
    Table table{{{QObject::tr("Worst loss"), Kind::Number}}, listed.size()};
    for (std::size_t run = 0; run < comparison->runs.size(); ++run) {
        table.headings.push_back({qs(runLetter(run)), Kind::Number});
        if (run > 0)
            table.headings.push_back({QObject::tr("%1 against A").arg(qs(runLetter(run)))});
    }
    table.headings.push_back({QObject::tr("Config")});
    table.cellsOf = [comparison, listed = std::move(listed)](std::size_t row) {
        const ComparedConfig& config = *listed[row];
        std::vector cells{config.worstLoss
                              ? TableCell{.text = ratioText(*config.worstLoss), .bar = 1 / *config.worstLoss}
                              : TableCell{}};
        for (const ComparedResult& compared : config.in) {
            cells.push_back(timeCell(compared));
            if (&compared != &config.in.front())
                cells.push_back(changeCell(compared));
        }
        cells.push_back({qs(comparison->textOf(config))});
        return cells;
    };
    return table;
}

} // namespace ks::gui
