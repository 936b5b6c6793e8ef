#pragma once

#include "core/run/link/mailbox.h"
#include "core/workspace/profiler_run.h"

#include <thread>

namespace ks {

/// A run on a thread of its own, whose news the owner's thread collects when it suits it.
class RunThread : private RunListener {
public:
    /// `ranking` tells the run's rankings apart. All are called within collect().
    struct Handlers {
        std::function<void(const void* ranking, const RunRecord& empty)> began;
        std::function<void(const void* ranking, const Config&, const std::vector<float>&)> samples;
        std::function<void(const void* ranking, std::int64_t storedAs, const Result&)> result;
        std::function<void(const void* ranking, const Timing&)> referenceTimed;
        std::function<void(const std::string&)> warned;
    };

    RunThread(std::shared_ptr<const Document> document, RowChooser choose, RunOptions options, Handlers handlers);

    const std::shared_ptr<const Document>& document() const { return m_document; }
    void stop() { m_thread.request_stop(); }

    /// Hands over what has come, for a part of a frame at most.
    void collect();
    RunProgress progress() const;
    /// Whether collect() has handed over the last of it.
    bool hasEnded() const { return m_hasEnded; }
    const std::optional<Error>& failure() const { return m_failure; }

private:
    void began(const SharedRun& record) override;
    void samplesArrived(const RunRecord& record, const Config& config, const std::vector<float>& samples) override;
    void resultAdded(const RunRecord& record, std::size_t index) override;
    void resultRetimed(const RunRecord& record, std::size_t index) override { resultAdded(record, index); }
    void referenceTimed(const RunRecord& record) override;
    void progressed(const RunProgress& progress) override;
    void warned(const std::string& message) override;
    void run(const RowChooser& choose, const RunOptions& options, const std::stop_token& stop);

    const std::shared_ptr<const Document> m_document;
    const Handlers m_handlers;
    const std::chrono::steady_clock::time_point m_began = std::chrono::steady_clock::now();
    Mailbox m_mailbox;
    mutable std::mutex m_progressMutex;
    RunProgress m_progress;
    bool m_hasEnded = false;
    std::optional<Error> m_failure;
    std::jthread m_thread;
};

} // namespace ks
