#include "app/cli/run_printer.h"

#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/results/labels.h"
#include "core/results/record_json.h"
#include "core/space/export.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>
#include <utility>

namespace ks::cli {
namespace {

using namespace std::chrono_literals;

int terminalWidth()
{
    constexpr int usualWidth = 80;
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col > 0 ? size.ws_col : usualWidth;
}

std::string jsonOrNull(const std::string& text)
{
    return text.empty() ? "null" : valueJson(text);
}

std::string progressText(const RunProgress& progress)
{
    std::string text =
        fmt::format("{}: {} of {}", progress.activity, formatCount(progress.done), formatCount(progress.total));
    if (progress.failed > 0)
        text += fmt::format(", {} failed", groupDigits(progress.failed));
    if (progress.reused > 0)
        text += fmt::format(", {} from the store", groupDigits(progress.reused));
    if (progress.timeLeft && progress.done < progress.total)
        text += fmt::format(", about {} left", formatSeconds(progress.timeLeft->count()));
    return text;
}

} // namespace

RunPrinter::RunPrinter(bool json) : m_json(json), m_terminalWidth(terminalWidth()) {}

RunPrinter::~RunPrinter()
{
    clearProgress();
}

void RunPrinter::clearProgress()
{
    if (!std::exchange(m_shownProgress, {}).empty())
        std::cerr << "\r\x1b[K";
}

void RunPrinter::began(const SharedRun& record)
{
    m_records.push_back(record);

    say(fmt::format("{} {}; {}", record->setup.recordedBy.empty() ? "Profiling" : "Replaying",
                    runTitle(record->spec->name, record->setup), methodLabel(record->setup)));
}

void RunPrinter::resultAdded(const RunRecord& record, std::size_t index)
{
    const Result& result = record.results[index];
    const Measurement& measurement = result.measurement;
    if (m_json)
        printJson(record, result);
    else if (!result.reused && record.setup.recordedBy.empty())
        say(fmt::format("  {:<18} {}",
                        measurement.timing ? timingLabel(*measurement.timing) : std::string(nameOf(measurement.status)),
                        configText(*record.spec, result.config)));
}

void RunPrinter::printJson(const RunRecord& record, const Result& result)
{
    const Measurement& measurement = result.measurement;
    const RunSetup& setup = record.setup;
    const auto time = [&](double Timing::* figure) {
        return measurement.timing ? valueJson((*measurement.timing).*figure) : "null";
    };
    clearProgress();
    std::cout << fmt::format(R"({{"id": "{}", "config": {}, "status": "{}", "median_ms": {}, "verified": {}, )"
                             R"("reused": {}, "message": {}, "low_ms": {}, "high_ms": {}, "samples": {}, )"
                             R"("throttled": {}, "stopped_early": {}, "same_as": {}, "device": {}, "constants": {}, )"
                             R"("timer": {}, "cache": {}, "recorded_by": {}, "log": {}}})",
                             configId(*record.spec, result.config), configJson(*record.spec, result.config),
                             nameOf(measurement.status), time(&Timing::median), measurement.verified, result.reused,
                             valueJson(measurement.message), time(&Timing::low), time(&Timing::high),
                             measurement.samples.size(), measurement.throttled, measurement.stoppedEarly,
                             jsonOrNull(result.sameAs), jsonOrNull(setup.device), jsonObject(setup.constants),
                             jsonOrNull(setup.timer), jsonOrNull(setup.cache), jsonOrNull(setup.recordedBy),
                             valueJson(measurement.log)) +
                     '\n'
              << std::flush;
    if (!std::cout)
        throw Error("cannot write to standard output");
}

void RunPrinter::progressed(const RunProgress& progress)
{
    const auto now = std::chrono::steady_clock::now();
    const bool isDue =
        m_terminalWidth > 0 ? m_shownProgress.empty() || now - m_lastProgress >= 100ms : now - m_lastProgress >= 10s;
    if (!isDue || progress.activity.empty())
        return;
    m_lastProgress = now;
    const std::string line = printable(progressText(progress));
    if (m_terminalWidth == 0)
        return say(line);
    m_shownProgress = line.substr(0, m_terminalWidth - 1);
    std::cerr << "\r" + m_shownProgress + "\x1b[K";
}

void RunPrinter::warned(const std::string& message)
{
    say("kscope: " + message);
}

void RunPrinter::say(const std::string& line)
{
    clearProgress();
    std::cerr << printable(line) + '\n';
}

} // namespace ks::cli
