#pragma once

#include "core/results/run_record.h"
#include "core/run/link/task_queue.h"

#include <atomic>

namespace ks {

class RunListener;

/// The workers of one model of device, wherever they are, and the compilers beside them.
class Crew {
public:
    Crew(RunSetup model, DeviceInfo firstDevice, std::shared_ptr<Mailbox> replies, RunListener& listener);

    /// Gives work to the first free worker. `abandoned` is called if it loses one worker after another.
    /// Like the two after it, for the run's thread only.
    void submit(Task::Kind kind, std::function<Mailbox::Call(Worker&)> work, Mailbox::Call abandoned);
    void dropWaiting() { m_unfinished -= queue.dropWaiting(); }
    bool isIdle() const { return m_unfinished == 0; }

    const RunSetup setup; ///< Without a spec's constants and source.
    const DeviceInfo device;
    const std::shared_ptr<Mailbox> mailbox;
    TaskQueue queue;
    std::atomic<std::size_t> devices = 0;
    std::atomic<std::size_t> compilers = 0;

private:
    RunListener& m_listener;
    std::size_t m_unfinished = 0;
};

} // namespace ks
