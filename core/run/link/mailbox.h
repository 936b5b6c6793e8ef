#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace ks {

/// Brings calls from workers' threads to the one thread that owns a run's state, which so needs no lock.
class Mailbox {
public:
    using Call = std::function<void()>;

    void post(Call call);
    /// Posts a call that throws the exception being handled.
    void postCurrentException();

    /// Returns once there is mail, a stop is requested or `patience` has passed.
    void wait(const std::stop_token& stop, std::chrono::milliseconds patience);
    /// Makes the calls that are waiting, until the deadline. Where one throws, the rest stay.
    void deliver(std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());

private:
    std::mutex m_mutex;
    std::condition_variable_any m_posted;
    std::deque<Call> m_calls;
};

} // namespace ks
