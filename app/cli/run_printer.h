#pragma once

#include "core/run/coordinator.h"

namespace ks::cli {

/// Shows a run as it goes: results as lines, of JSON on standard output or else of text on standard error, and
/// below them, on a terminal, a line of progress that stays in place.
class RunPrinter : public RunListener {
public:
    explicit RunPrinter(bool json);
    ~RunPrinter() override;

    const std::vector<SharedRun>& records() const { return m_records; }
    void clearProgress();

    void began(const SharedRun& record) override;
    void resultAdded(const RunRecord& record, std::size_t index) override;
    void progressed(const RunProgress& progress) override;
    void warned(const std::string& message) override;

private:
    void printJson(const RunRecord& record, const Result& result);
    void say(const std::string& line);

    bool m_json;
    int m_terminalWidth; ///< 0 where standard error is no terminal.
    std::vector<SharedRun> m_records;

    std::string m_shownProgress;
    std::chrono::steady_clock::time_point m_lastProgress = std::chrono::steady_clock::now();
};

} // namespace ks::cli
