#include "cuda/driver.h"
#include "cuda/timer.h"

#include <utility>

namespace ks::cuda {
namespace {

class EventTimer : public Timer {
public:
    void start() override
    {
        m_used -= m_used % 2; // A refused launch leaves a group open.
        record();
    }

    void stop() override { record(); }

    std::vector<std::optional<float>> collect() override
    {
        std::vector<std::optional<float>> times(std::exchange(m_used, 0) / 2);
        for (std::size_t group = 0; group < times.size(); ++group) {
            m_driver.check(
                m_driver.cuEventElapsedTime(&times[group].emplace(), m_events[2 * group], m_events[2 * group + 1]),
                "reading an event");
        }
        return times;
    }

private:
    void record()
    {
        if (m_used == m_events.size())
            m_driver.check(m_driver.cuEventCreate(&m_events.emplace_back(), CU_EVENT_DEFAULT), "making an event");
        m_driver.check(m_driver.cuEventRecord(m_events[m_used++], nullptr), "recording an event");
    }

    const Driver& m_driver = Driver::get();
    std::vector<CUevent> m_events; ///< Used again and again, until the process ends.
    std::size_t m_used = 0;
};

} // namespace

std::unique_ptr<Timer> makeEventTimer()
{
    return std::make_unique<EventTimer>();
}

} // namespace ks::cuda
