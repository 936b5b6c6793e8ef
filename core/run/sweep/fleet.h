#pragma once

#include "core/run/link/connect.h"
#include "core/run/sweep/crew.h"

#include <list>
#include <set>
#include <thread>

namespace ks {

/// Keeps a worker on each device of a run, with a thread for each, and sorts them into crews as they answer.
/// A worker that dies is replaced. What goes wrong on this machine is posted as an exception, elsewhere as a warning.
class Fleet {
public:
    Fleet(const RunOptions& options, std::vector<std::string> backEnds, std::shared_ptr<Mailbox> mailbox,
          RunListener& listener);
    ~Fleet() { dismiss(); }

    /// Ends every worker and waits for that.
    void dismiss();

    /// In the order in which they formed. They live as long as the fleet.
    std::vector<Crew*> crews();
    /// Whether the crew has a worker or may get one.
    bool canServe(const Crew& crew) const;
    /// An address that has not answered yet, and so may bring another model.
    std::optional<std::string> awaitedAddress() const;
    /// Why the last device to drop out did.
    std::string lastFailure() const;

private:
    struct Lane {
        DeviceAddress asked;
        std::optional<DeviceAddress> found;
        Crew* crew = nullptr; ///< Null between two workers.
        bool isGone = false;
    };

    void addLane(const DeviceAddress& address);
    void runLane(Lane& lane);
    bool serveWithOneWorker(Lane& lane);
    Crew* join(Lane& lane, const Connection& connection);
    Crew& crewFor(const Connection& connection);
    void retire(Lane& lane, const std::string& failure);
    void runCompiler(Crew& crew, const DeviceAddress& address);

    const RunOptions& m_options;
    const std::vector<std::string> m_backEnds;
    const std::shared_ptr<Mailbox> m_mailbox;
    RunListener& m_listener;
    std::stop_source m_stop;

    mutable std::mutex m_mutex;
    std::list<Lane> m_lanes;
    std::list<Crew> m_crews;
    std::set<std::pair<const Crew*, std::string>> m_placesWithCompilers;
    std::string m_lastFailure;
    std::vector<std::jthread> m_threads;
};

} // namespace ks
