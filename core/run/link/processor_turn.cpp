#include "core/run/link/processor_turn.h"

#include "core/base/progress.h"

#include <condition_variable>
#include <map>
#include <mutex>

namespace ks {

struct ProcessorTurn::Processor {
    std::mutex mutex;
    std::condition_variable_any changed;
    int users = 0;
    int waitingToBeAlone = 0;
    bool isHeldAlone = false;

    static Processor& of(const std::string& host)
    {
        static std::mutex hostsMutex;
        static std::map<std::string, Processor> hosts;
        const std::scoped_lock lock(hostsMutex);
        return hosts[host];
    }
};

ProcessorTurn::ProcessorTurn(const DeviceAddress& place, Use use, const std::stop_token& stop)
{
    if (place.transport == Transport::Slurm)
        return;
    Processor& processor = Processor::of(place.place);
    const bool alone = use == Use::Alone;
    std::unique_lock lock(processor.mutex);
    processor.waitingToBeAlone += alone;
    const bool granted = processor.changed.wait(lock, stop, [&] {
        return alone ? processor.users == 0 : !processor.isHeldAlone && processor.waitingToBeAlone == 0;
    });
    processor.waitingToBeAlone -= alone;
    if (!granted) {
        processor.changed.notify_all();
        throw Cancelled();
    }
    ++processor.users;
    processor.isHeldAlone = alone;
    m_processor = &processor;
}

ProcessorTurn::~ProcessorTurn()
{
    if (!m_processor)
        return;
    const std::scoped_lock lock(m_processor->mutex);
    --m_processor->users;
    m_processor->isHeldAlone = false;
    m_processor->changed.notify_all();
}

} // namespace ks
