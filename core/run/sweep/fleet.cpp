#include "core/run/sweep/fleet.h"

#include "core/run/compile/cached_compile.h"
#include "core/run/coordinator.h"
#include "core/run/link/processor_turn.h"
#include "core/run/sweep/setup_jobs.h"

#include <algorithm>
#include <utility>

namespace ks {
namespace {

constexpr int mostReconnections = 3;

RunSetup setupOf(const Connection& connection, const RunOptions& options)
{
    const DeviceInfo& device = connection.device;
    return {.device = device.model,
            .backEnd = connection.worker.address().backEnd,
            .driver = device.driver,
            .compiler = device.compiler,
            .timer = device.timer,
            .cache = options.warmCache ? "warm" : "cold",
            .peakBytesPerSecond = device.peakBytesPerSecond,
            .peakFlopsPerSecond = device.peakFlopsPerSecond};
}

/// Besides the device's own worker, which compiles when it has nothing to launch.
int compilersAt(Transport transport)
{
    // sshd turns away more than ten logins at once, and each further srun would queue for an allocation of its own.
    constexpr int overSsh = 4;
    return transport == Transport::Local ? localCompilerCount() - 1 : transport == Transport::Ssh ? overSsh : 0;
}

void pause(Seconds time, const std::stop_token& stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

} // namespace

Fleet::Fleet(const RunOptions& options, std::vector<std::string> backEnds, std::shared_ptr<Mailbox> mailbox,
             RunListener& listener)
    : m_options(options), m_backEnds(std::move(backEnds)), m_mailbox(std::move(mailbox)), m_listener(listener)
{
    std::vector<DeviceAddress> addresses(options.devices.empty() ? 1 : 0);
    std::ranges::transform(options.devices, std::back_inserter(addresses), parseDeviceAddress);
    const std::scoped_lock lock(m_mutex);
    for (const DeviceAddress& address : addresses)
        addLane(address);
}

void Fleet::dismiss()
{
    m_stop.request_stop();
    std::unique_lock lock(m_mutex);
    const auto threads = std::exchange(m_threads, {});
    lock.unlock();
}

std::vector<Crew*> Fleet::crews()
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Crew*> crews;
    for (Crew& crew : m_crews)
        crews.push_back(&crew);
    return crews;
}

bool Fleet::canServe(const Crew& crew) const
{
    const std::scoped_lock lock(m_mutex);
    return std::ranges::any_of(m_lanes,
                               [&](const Lane& lane) { return !lane.isGone && (!lane.crew || lane.crew == &crew); });
}

std::optional<std::string> Fleet::awaitedAddress() const
{
    const std::scoped_lock lock(m_mutex);
    for (const Lane& lane : m_lanes) {
        // Slurm jobs that ask for the same are taken to get the same, so the last need not leave the queue.
        const auto hasAnswered = [&](const Lane& other) { return other.found && other.asked == lane.asked; };
        if (!lane.isGone && !lane.found && std::ranges::none_of(m_lanes, hasAnswered))
            return lane.asked.text();
    }
    return std::nullopt;
}

std::string Fleet::lastFailure() const
{
    const std::scoped_lock lock(m_mutex);
    return m_lastFailure;
}

void Fleet::addLane(const DeviceAddress& address)
{
    m_threads.emplace_back([this, &lane = m_lanes.emplace_back(Lane{address})] { runLane(lane); });
}

void Fleet::runLane(Lane& lane)
{
    for (int failures = 0;;) {
        try {
            if (!serveWithOneWorker(lane))
                return retire(lane, {});
            failures = 0;
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            if (!lane.found && lane.asked.transport == Transport::Local)
                return m_mailbox->postCurrentException();
            if (!lane.found || ++failures == mostReconnections)
                return retire(lane, error.what());
            pause(Seconds(failures * failures), m_stop.get_token());
        }
    }
}

/// False once the lane is no longer needed.
bool Fleet::serveWithOneWorker(Lane& lane)
{
    const DeviceAddress address = lane.found.value_or(lane.asked);
    Connection connection = [&] {
        const ProcessorTurn turn(address, ProcessorTurn::Use::Shared, m_stop.get_token());
        return connectTo(address, m_backEnds, m_options, m_stop.get_token());
    }();
    Crew* crew = join(lane, connection);
    if (!crew)
        return false;

    const auto role = connection.device.isCpu ? TaskQueue::Role::Cpu : TaskQueue::Role::Gpu;
    while (connection.worker.hasOpenDevice()) {
        // Without compilers beside them, devices compile ahead for themselves, or they would all run dry together.
        const auto first = crew->compilers > 0 ? Task::Kind::Launch : Task::Kind::Compile;
        if (!crew->queue.serveOne(connection.worker, role, first))
            return false;
    }
    const std::scoped_lock lock(m_mutex);
    lane.crew = nullptr;
    --crew->devices;
    return true;
}

/// Null for a device that was named twice: two workers on it would spoil each other's times.
Crew* Fleet::join(Lane& lane, const Connection& connection)
{
    const DeviceAddress& address = connection.worker.address();
    const std::scoped_lock lock(m_mutex);
    if (m_stop.stop_requested())
        throw Cancelled();
    for (const DeviceAddress& other : connection.others)
        addLane(other);
    const auto holdsIt = [&](const Lane& other) { return &other != &lane && other.found == address; };
    if (address.transport != Transport::Slurm && std::ranges::any_of(m_lanes, holdsIt))
        return nullptr;

    Crew& crew = crewFor(connection);
    lane.found = address;
    lane.crew = &crew;
    ++crew.devices;
    if (m_placesWithCompilers.emplace(&crew, address.narrowed({}, {}).text()).second) {
        for (int i = 0; i < compilersAt(address.transport); ++i) {
            ++crew.compilers;
            m_threads.emplace_back([this, &crew, address] { runCompiler(crew, address); });
        }
    }
    m_mailbox->post([] {});
    return &crew;
}

Crew& Fleet::crewFor(const Connection& connection)
{
    const RunSetup setup = setupOf(connection, m_options);
    for (Crew& crew : m_crews) {
        if (modelOf(crew.setup) == modelOf(setup))
            return crew;
    }
    if (!connection.device.note.empty())
        m_mailbox->post([this, note = connection.device.note] { m_listener.warned(note); });
    return m_crews.emplace_back(setup, connection.device, m_mailbox, m_listener);
}

void Fleet::retire(Lane& lane, const std::string& failure)
{
    const std::scoped_lock lock(m_mutex);
    lane.isGone = true;
    const bool isOneOfSeveral = m_lanes.size() > 1;
    if (!failure.empty())
        m_lastFailure = failure;
    m_mailbox->post([this, failure, isOneOfSeveral] {
        if (isOneOfSeveral && !failure.empty())
            m_listener.warned(failure + "; going on without it");
    });
}

void Fleet::runCompiler(Crew& crew, const DeviceAddress& address)
{
    Worker worker(address, m_options.timeout, m_stop.get_token());
    try {
        while (crew.queue.serveOne(worker, TaskQueue::Role::Compiler)) {
        }
    } catch (const std::exception&) {
        // Stopped, or turned away by the host. The devices' own workers compile too, so nothing is left undone.
        --crew.compilers;
    }
}

} // namespace ks
