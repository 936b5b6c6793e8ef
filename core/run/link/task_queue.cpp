#include "core/run/link/task_queue.h"

#include "core/run/link/processor_turn.h"

#include <utility>

namespace ks {
namespace {

constexpr int mostLosses = 4;

Mailbox::Call perform(const Task& task, Worker& worker, TaskQueue::Role role)
{
    std::optional<ProcessorTurn> turn;
    if (task.kind == Task::Kind::Compile)
        turn.emplace(worker.address(), ProcessorTurn::Use::Shared, worker.stopToken());
    else if (role == TaskQueue::Role::Cpu)
        turn.emplace(worker.address(), ProcessorTurn::Use::Alone, worker.stopToken());
    return task.work(worker);
}

} // namespace

void TaskQueue::push(Task task)
{
    add(std::move(task), false);
}

std::size_t TaskQueue::dropWaiting()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_compiles, {}).size() + std::exchange(m_launches, {}).size();
}

void TaskQueue::close()
{
    const std::scoped_lock lock(m_mutex);
    m_isClosed = true;
    m_deviceWanted.notify_all();
    m_compilerWanted.notify_all();
}

bool TaskQueue::serveOne(Worker& worker, Role role, Task::Kind first)
{
    auto task = take(role, first, worker.stopToken());
    if (!task)
        return false;
    try {
        task->mailbox->post(perform(*task, worker, role));
    } catch (const Cancelled&) {
        throw;
    } catch (const WorkerUnavailable&) {
        add(std::move(*task), true);
        throw;
    } catch (const WorkerLost& loss) {
        const bool isLast = !loss.wasIdle && ++task->losses == mostLosses;
        task->mailbox->post([lost = task->lost, loss, isLast] { lost(loss, isLast); });
        if (!isLast)
            add(std::move(*task), true);
    } catch (const std::exception&) {
        task->mailbox->postCurrentException();
    }
    return true;
}

std::optional<Task> TaskQueue::take(Role role, Task::Kind first, const std::stop_token& stop)
{
    const bool isDevice = role != Role::Compiler;
    const auto source = [&]() -> std::deque<Task>& {
        const bool launches = isDevice && (first == Task::Kind::Launch ? !m_launches.empty() : m_compiles.empty());
        return launches ? m_launches : m_compiles;
    };
    std::unique_lock lock(m_mutex);
    (isDevice ? m_deviceWanted : m_compilerWanted).wait(lock, stop, [&] { return m_isClosed || !source().empty(); });
    if (stop.stop_requested())
        throw Cancelled();
    std::deque<Task>& tasks = source();
    if (tasks.empty())
        return std::nullopt;
    Task task = std::move(tasks.front());
    tasks.pop_front();
    return task;
}

void TaskQueue::add(Task task, bool first)
{
    const bool isCompile = task.kind == Task::Kind::Compile;
    {
        const std::scoped_lock lock(m_mutex);
        std::deque<Task>& tasks = isCompile ? m_compiles : m_launches;
        tasks.insert(first ? tasks.begin() : tasks.end(), std::move(task));
    }
    if (isCompile)
        m_compilerWanted.notify_one();
    m_deviceWanted.notify_one();
}

} // namespace ks
