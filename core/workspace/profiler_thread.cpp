#include "core/workspace/profiler_thread.h"

namespace ks {
namespace {

using namespace std::chrono_literals;

/// A replay would be over before anyone saw it, so each result takes a moment, and all of them a few seconds at most.
constexpr Seconds replayStep = 20ms;
constexpr Seconds replayLength = 4s;

} // namespace

RunThread::RunThread(std::shared_ptr<const Document> document, RowChooser choose, RunOptions options, Handlers handlers)
    : m_document(std::move(document)), m_handlers(std::move(handlers)), m_progress{.activity = "Starting"},
      m_thread([this, choose = std::move(choose), options = std::move(options)](const std::stop_token& stop) {
          run(choose, options, stop);
      })
{}

void RunThread::collect()
{
    m_mailbox.deliver(std::chrono::steady_clock::now() + 8ms);
}

RunProgress RunThread::progress() const
{
    const std::scoped_lock lock(m_progressMutex);
    return m_progress;
}

void RunThread::run(const RowChooser& choose, const RunOptions& options, const std::stop_token& stop)
{
    std::optional<Error> failure;
    try {
        profileDocument(*m_document, choose, options, *this, stop);
    } catch (const Error& error) {
        failure = error;
    } catch (const std::exception& error) {
        failure = Error(error.what());
    }
    m_mailbox.post([this, failure] {
        m_failure = failure;
        m_hasEnded = true;
    });
}

void RunThread::began(const SharedRun& record)
{
    m_mailbox.post([this, ranking = record.get(), empty = *record] { m_handlers.began(ranking, empty); });
}

void RunThread::samplesArrived(const RunRecord& record, const Config& config, const std::vector<float>& samples)
{
    m_mailbox.post([this, ranking = &record, config, samples] { m_handlers.samples(ranking, config, samples); });
}

void RunThread::resultAdded(const RunRecord& record, std::size_t index)
{
    m_mailbox.post([this, ranking = &record, id = record.id, result = record.results[index]] {
        m_handlers.result(ranking, id, result);
    });
}

void RunThread::referenceTimed(const RunRecord& record)
{
    m_mailbox.post(
        [this, ranking = &record, timing = *record.referenceTiming] { m_handlers.referenceTimed(ranking, timing); });
}

void RunThread::progressed(const RunProgress& progress)
{
    if (m_document->recording) {
        const Seconds step = std::min(replayStep, replayLength / progress.total.toDouble());
        std::this_thread::sleep_until(m_began + step * progress.done.toDouble());
    }
    const std::scoped_lock lock(m_progressMutex);
    m_progress = progress;
}

void RunThread::warned(const std::string& message)
{
    m_mailbox.post([this, message] { m_handlers.warned(message); });
}

} // namespace ks
