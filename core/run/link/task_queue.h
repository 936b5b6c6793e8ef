#pragma once

#include "core/run/link/mailbox.h"
#include "core/run/link/worker.h"

namespace ks {

/// Work for whichever worker is free first.
struct Task {
    enum class Kind { Compile, Launch };

    Kind kind = Kind::Compile;
    /// Runs on the worker's thread. What it returns, or throws, goes to the mailbox.
    std::function<Mailbox::Call(Worker&)> work;
    /// Posted when the task's worker is lost. Unless `isLast`, the task is tried again.
    std::function<void(const Error& loss, bool isLast)> lost;
    std::shared_ptr<Mailbox> mailbox;
    int losses = 0;
};

/// The tasks of workers that can stand in for each other. For any thread.
class TaskQueue {
public:
    enum class Role { Compiler, Gpu, Cpu };

    void push(Task task);
    /// Drops the tasks that no worker has taken, and says how many they were.
    std::size_t dropWaiting();
    /// Lets the workers go once nothing is left for them.
    void close();

    /// Waits for a task and does it; false once the queue is closed. A device does either kind, `first` where it can.
    /// Throws Cancelled, or WorkerUnavailable after putting the task back.
    bool serveOne(Worker& worker, Role role, Task::Kind first = Task::Kind::Compile);

private:
    std::optional<Task> take(Role role, Task::Kind first, const std::stop_token& stop);
    void add(Task task, bool first);

    std::mutex m_mutex;
    std::condition_variable_any m_deviceWanted;
    std::condition_variable_any m_compilerWanted;
    std::deque<Task> m_compiles;
    std::deque<Task> m_launches;
    bool m_isClosed = false;
};

} // namespace ks
