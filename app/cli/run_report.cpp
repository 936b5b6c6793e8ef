#include "app/cli/run_report.h"

#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/results/analysis.h"
#include "core/results/labels.h"

#include <fmt/format.h>

#include <ostream>

namespace ks::cli {
namespace {

std::string rateText(std::optional<double> rate)
{
    if (!rate)
        return {};
    return *rate < 99.95 ? fmt::format("{:#.3g}", *rate) : fmt::format("{:.0f}", *rate);
}

void printRanking(std::ostream& out, const RunRecord& record, std::size_t top)
{
    const Ranking ranking = rankResults(record.results);
    const bool hasTies = !ranking.ties().empty();
    TextTable table({">Rank", "Time", ">vs best", ">TFLOP/s", ">GB/s", "Config", "Note"});
    for (std::size_t i = 0; i < std::min(top, ranking.order.size()); ++i) {
        const Result& result = record.results[ranking.order[i]];
        const Timing& timing = *result.measurement.timing;
        const double best = record.results[ranking.order.front()].measurement.timing->median;
        table.add({hasTies && ranking.places[i] == 1 ? "=1" : std::to_string(i + 1), timingLabel(timing),
                   fmt::format("{:.2f}×", timing.median / best), rateText(teraflopsPerSecond(result)),
                   rateText(gigabytesPerSecond(result)), shortConfigText(*record.spec, result.config),
                   notesLabel(result)});
    }
    table.print(out);
    printRemainder(out, ranking.order.size(), top);
}

void printFailures(std::ostream& out, const RunRecord& record, std::size_t top)
{
    TextTable table({"Failed", "Config", "Cause"});
    std::size_t failed = 0;
    for (const Result& result : record.results) {
        const std::string& message = result.measurement.message;
        if (result.measurement.status != Status::Ok && failed++ < top)
            table.add({std::string(nameOf(result.measurement.status)), shortConfigText(*record.spec, result.config),
                       message.substr(0, message.find('\n'))});
    }
    if (failed == 0 || top == 0)
        return;
    out << '\n';
    table.print(out);
    printRemainder(out, failed, top);
}

void printAnswer(std::ostream& out, const RunRecord& record, const Answer& answer)
{
    if (!answer.winner) {
        out << "No config succeeded.\n";
        return;
    }
    const Result& winner = record.results[*answer.winner];
    out << fmt::format("Winner: {}\n  {}, {}, {}\n", configText(*record.spec, winner.config),
                       configId(*record.spec, winner.config), timingLabel(*winner.measurement.timing),
                       verificationLabel(record.setup, winner.measurement));
    if (!answer.ties.empty())
        out << fmt::format("  Tied with {} that no config clearly beats (=1).\n", countOf(answer.ties.size(), "other"));
    if (answer.gain)
        out << "  " << gainLabel(*answer.gain) << ".\n";
    for (const std::string& caveat : answer.caveats)
        out << "  " << printable(caveat) << '\n';
}

} // namespace

void printRemainder(std::ostream& out, std::size_t all, std::size_t top)
{
    if (top > 0 && all > top)
        out << "and " << groupDigits(all - top) << " more\n";
}

void printRunReport(std::ostream& out, const RunRecord& record, std::size_t top, const std::optional<Config>& pinned)
{
    const Answer answer = answerOf(record, pinned);
    std::string counts =
        fmt::format("{}: {} ok", countOf(record.results.size(), "config"), groupDigits(answer.succeeded));
    for (const auto& [status, count] : answer.failures)
        counts += fmt::format(", {} {}", groupDigits(count), nameOf(status));

    if (record.id != 0)
        out << "Run " << record.id << ": ";
    out << printable(runTitle(record.spec->name, record.setup)) << '\n'
        << counts << "; " << printable(methodLabel(record.setup)) << "\n\n";
    printRanking(out, record, top);
    printFailures(out, record, top);
    if (top > 0 && !record.results.empty())
        out << '\n';
    printAnswer(out, record, answer);
}

} // namespace ks::cli
