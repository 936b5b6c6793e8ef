#include "core/run/link/mailbox.h"

namespace ks {

void Mailbox::post(Call call)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_calls.push_back(std::move(call));
    }
    m_posted.notify_one();
}

void Mailbox::postCurrentException()
{
    post([exception = std::current_exception()] { std::rethrow_exception(exception); });
}

void Mailbox::wait(const std::stop_token& stop, std::chrono::milliseconds patience)
{
    std::unique_lock lock(m_mutex);
    m_posted.wait_for(lock, stop, patience, [this] { return !m_calls.empty(); });
}

void Mailbox::deliver(std::chrono::steady_clock::time_point deadline)
{
    std::unique_lock lock(m_mutex);
    for (std::size_t waiting = m_calls.size(); waiting > 0; --waiting) {
        if (std::chrono::steady_clock::now() >= deadline)
            return;
        const Call call = std::move(m_calls.front());
        m_calls.pop_front();
        lock.unlock();
        call();
        lock.lock();
    }
}

} // namespace ks
