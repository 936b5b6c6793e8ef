#pragma once

#include "core/base/error.h"
#include "core/measure/protocol.h"
#include "core/run/link/worker_process.h"
#include "core/run/run_options.h"

namespace ks {

/// No worker answered at the address.
struct WorkerUnavailable : Error {
    WorkerUnavailable(std::string why, bool missing) : Error(std::move(why)), isMissing(missing) {}

    bool isMissing; ///< The place was reached, but lacks the program.
};

/// The worker was killed, pre-empted or cut off, which is no fault of what it was doing.
struct WorkerLost : Error {
    WorkerLost(std::string why, bool idle) : Error(std::move(why)), wasIdle(idle) {}

    bool wasIdle; ///< It was gone before it was asked.
};

/// What the worker was doing crashed it or never ended.
struct WorkerFault : Error {
    WorkerFault(std::string why, Status kind, Stage during, std::string printed)
        : Error(std::move(why)), status(kind), stage(during), log(std::move(printed))
    {}

    Status status; ///< Crashed or TimedOut.
    Stage stage;
    std::string log;
};

/// How the message of a config that outlasted this timeout ends.
std::string timeoutWords(Seconds timeout);

/// Asks a worker and waits for its answers. The process starts when first needed and is gone when a call throws.
class Worker {
public:
    using SampleSink = std::function<void(std::vector<float>)>;

    /// The address names a back end.
    Worker(DeviceAddress address, Seconds timeout, std::stop_token stop);

    const DeviceAddress& address() const { return m_address; }
    const std::stop_token& stopToken() const { return m_stop; }
    /// False again once that process has ended, even where another has started since.
    bool hasOpenDevice() const { return m_link && m_link->hasOpenDevice; }
    const Hello& hello();
    /// Makes it the worker of one device, which its address then names.
    DeviceInfo open(int index, bool eventTimer);

    /// Throws one of the errors above, Cancelled, or an Error with the worker's own Failure.
    template <typename Answer>
    Answer ask(const Request& request, const SampleSink& samples = {})
    {
        Reply reply = exchangeOrMend(request, samples);
        if (auto* answer = std::get_if<Answer>(&reply))
            return std::move(*answer);
        m_link.reset();
        throw Error(m_address.text() + ": the worker answered out of turn");
    }

private:
    struct Link {
        Link(const DeviceAddress& address, const std::stop_token& stop) : process(address, stop) {}

        WorkerProcess process;
        RequestEncoder encoder;
        ReplyDecoder decoder;
        Hello hello;
        bool hasOpenDevice = false;
    };

    Reply exchangeOrMend(const Request& request, const SampleSink& samples);
    Reply exchange(const Request& request, const SampleSink& samples);
    std::optional<Reply> receive(Link& link, Seconds patience) const;
    Seconds patienceIn(Stage stage) const;
    [[noreturn]] void throwSilence(WorkerProcess& process, Stage stage) const;
    WorkerLost lossOf(const WorkerProcess& process, bool wasIdle) const;

    DeviceAddress m_address;
    Seconds m_timeout;
    std::stop_token m_stop;
    std::unique_ptr<Link> m_link;
};

} // namespace ks
