#include "core/run/sweep/crew.h"

#include "core/run/coordinator.h"

namespace ks {

Crew::Crew(RunSetup model, DeviceInfo firstDevice, std::shared_ptr<Mailbox> replies, RunListener& listener)
    : setup(std::move(model)), device(std::move(firstDevice)), mailbox(std::move(replies)), m_listener(listener)
{}

void Crew::submit(Task::Kind kind, std::function<Mailbox::Call(Worker&)> work, Mailbox::Call abandoned)
{
    auto counted = [this, work = std::move(work)](Worker& worker) -> Mailbox::Call {
        return [this, done = work(worker)] {
            --m_unfinished;
            done();
        };
    };
    auto lost = [this, abandoned = std::move(abandoned)](const Error& loss, bool isLast) {
        m_listener.warned(loss.cause() + (isLast ? "" : "; its work will be done again"));
        if (isLast) {
            --m_unfinished;
            abandoned();
        }
    };
    ++m_unfinished;
    queue.push({kind, std::move(counted), std::move(lost), mailbox});
}

} // namespace ks
