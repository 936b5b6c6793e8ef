#include "core/run/compile/compile_service.h"

#include "core/run/compile/cached_compile.h"
#include "core/run/link/task_queue.h"

#include <thread>

namespace ks {
namespace {

std::string compilerOf(Worker& worker)
{
    try {
        return worker.hello().compiler;
    } catch (const WorkerUnavailable& error) {
        throw Error("there is no CUDA compiler: " + error.cause());
    }
}

} // namespace

struct CompileService::State {
    CompileCache cache;
    TaskQueue queue;
    std::vector<std::jthread> threads;
};

CompileService::CompileService(Seconds timeout) : m_state(std::make_unique<State>())
{
    for (int i = 0; i < localCompilerCount(); ++i) {
        m_state->threads.emplace_back([&queue = m_state->queue, timeout](const std::stop_token& stop) {
            Worker worker({.backEnd = "cuda"}, timeout, stop);
            try {
                while (queue.serveOne(worker, TaskQueue::Role::Compiler)) {
                }
            } catch (const Cancelled&) {
                return;
            }
        });
    }
}

CompileService::~CompileService()
{
    for (std::jthread& thread : m_state->threads)
        thread.request_stop();
}

void CompileService::compile(std::span<const CompileRequest> requests,
                             const std::function<void(std::size_t, const CompileOutcome&)>& done,
                             const Progress& progress)
{
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::string, std::size_t> groupOfKey;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        progress.throwIfCancelled();
        const auto [place, isNew] = groupOfKey.try_emplace(compileKey(requests[index], {}), groups.size());
        if (isNew)
            groups.emplace_back();
        groups[place->second].push_back(index);
    }

    const auto mailbox = std::make_shared<Mailbox>();
    std::size_t finished = 0;
    const auto taskFor = [&](const std::vector<std::size_t>& group) {
        // The call that it returns only runs within this function, which its references therefore may point into.
        auto work = [&, &cache = m_state->cache, request = requests[group.front()]](Worker& worker) -> Mailbox::Call {
            const std::string key = compileKey(request, compilerOf(worker));
            return [&, outcome = cachedCompile(worker, cache, key, request)] {
                ++finished;
                for (const std::size_t index : group)
                    done(index, outcome);
            };
        };
        const auto lost = [](const Error& loss, bool isLast) {
            if (isLast)
                throw Error(loss.cause());
        };
        return Task{Task::Kind::Compile, std::move(work), lost, mailbox};
    };

    // Few tasks wait at a time, so that a cancelled call leaves little behind and another call soon has its turn.
    const std::size_t ahead = m_state->threads.size() + 1;
    for (std::size_t queued = 0; finished < groups.size();) {
        for (; queued < std::min(groups.size(), finished + ahead); ++queued)
            m_state->queue.push(taskFor(groups[queued]));
        mailbox->wait(progress.stop, std::chrono::seconds(1));
        mailbox->deliver();
        progress.report(static_cast<double>(finished) / static_cast<double>(groups.size()));
    }
}

} // namespace ks
