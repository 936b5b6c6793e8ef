#include "core/run/link/worker.h"

#include "core/base/installation.h"
#include "core/measure/pocl_cache.h"

#include <QStringList>

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace ks {
namespace {

using namespace std::chrono_literals;

/// Stands for no limit, and still fits the clock.
constexpr Seconds aYear = 24h * 365;
/// For what no config is answerable for: starting, filling buffers, running the reference.
constexpr Seconds leastPatience = 60s;

std::string subjectOf(Stage stage)
{
    constexpr std::array subjects{"the worker", "the reference kernel", "the compiler", "the kernel", "a rehearsal"};
    return subjects[static_cast<std::size_t>(stage)];
}

std::string describe(const WorkerProcess::Exit& exit)
{
    return exit.signal != 0 ? fmt::format("signal {}, {}", exit.signal, strsignal(exit.signal))
                            : fmt::format("exit status {}", exit.code);
}

/// Why the process is silent, in its own last words where it left some.
std::string lastWords(const WorkerProcess& process)
{
    const QStringList lines = QString::fromStdString(process.errorText()).split('\n', Qt::SkipEmptyParts);
    if (!lines.empty())
        return lines.mid(std::max<qsizetype>(lines.size() - 2, 0)).join(' ').simplified().toStdString();
    return process.exit() ? describe(*process.exit()) : "no answer";
}

bool isCrash(const WorkerProcess::Exit& exit, Transport transport)
{
    constexpr std::array faults{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
    return std::ranges::count(faults, exit.signal) > 0 || (transport == Transport::Local && exit.code != 0);
}

WorkerFault crashOf(const WorkerProcess& process, Stage stage, const std::string& how)
{
    return {fmt::format("{} crashed: {}", subjectOf(stage), how), Status::Crashed, stage, process.errorText()};
}

} // namespace

std::string timeoutWords(Seconds timeout)
{
    return fmt::format("did not end within {:g} s", timeout.count());
}

Worker::Worker(DeviceAddress address, Seconds timeout, std::stop_token stop)
    : m_address(std::move(address)), m_timeout(timeout), m_stop(std::move(stop))
{}

const Hello& Worker::hello()
{
    if (m_link)
        return m_link->hello;

    auto link = std::make_unique<Link>(m_address, m_stop);
    const auto reply = receive(*link, m_address.transport == Transport::Slurm ? aYear : leastPatience);
    if (!reply || !std::holds_alternative<Hello>(*reply))
        throw WorkerUnavailable(lastWords(link->process), link->process.lacksWorker());
    link->hello = std::get<Hello>(*reply);
    if (link->hello.productVersion != productVersion())
        throw Error(
            fmt::format("version mismatch: the worker is Kernelscope {} and this is {}; install the same on both",
                        link->hello.productVersion, productVersion()));
    m_link = std::move(link);
    return m_link->hello;
}

DeviceInfo Worker::open(int index, bool eventTimer)
{
    m_address.index = index;
    auto device = ask<DeviceInfo>(OpenDevice{index, eventTimer});
    m_link->hasOpenDevice = true;
    return device;
}

Reply Worker::exchangeOrMend(const Request& request, const SampleSink& samples)
{
    const auto began = WorkerProcess::Clock::now();
    try {
        return exchange(request, samples);
    } catch (const WorkerFault& fault) {
        const bool mayBePocl = m_address.transport == Transport::Local && m_address.backEnd == "opencl";
        if (mayBePocl && fault.status == Status::Crashed && fault.stage != Stage::Preparing && mendPoclCache(began))
            throw WorkerLost("PoCL's cache was damaged, which ended the worker on " + m_address.text(), false);
        throw;
    }
}

Reply Worker::exchange(const Request& request, const SampleSink& samples)
{
    hello();
    // Held here until the answer has come, so that whatever throws ends the process.
    auto link = std::move(m_link);
    link->decoder.feed(link->process.read(WorkerProcess::Clock::now()));
    if (link->process.exit())
        throw lossOf(link->process, true);
    link->process.write(link->encoder.encode(request));
    Stage stage = std::holds_alternative<CompileRequest>(request) ? Stage::Compiling : Stage::Preparing;
    while (auto reply = receive(*link, patienceIn(stage))) {
        if (const auto* next = std::get_if<Stage>(&*reply)) {
            stage = *next;
        } else if (auto* taken = std::get_if<Samples>(&*reply)) {
            if (samples)
                samples(std::move(taken->milliseconds));
        } else if (const auto* failure = std::get_if<Failure>(&*reply)) {
            throw Error(failure->message);
        } else if (const auto* crash = std::get_if<Crash>(&*reply)) {
            throw crashOf(link->process, stage, crash->message);
        } else if (auto* measured = std::get_if<Measured>(&*reply); measured && measured->replaceWorker) {
            // A device's failed assertion speaks on standard error.
            for (Measurement& measurement : measured->measurements)
                measurement.log += link->process.errorText();
            return std::move(*reply);
        } else {
            m_link = std::move(link);
            return std::move(*reply);
        }
    }
    throwSilence(link->process, stage);
}

std::optional<Reply> Worker::receive(Link& link, Seconds patience) const
{
    using Clock = WorkerProcess::Clock;
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(std::min(patience, aYear));
    while (true) {
        if (auto reply = link.decoder.next())
            return reply;
        const std::string bytes = link.process.read(deadline);
        if (bytes.empty())
            return std::nullopt;
        link.decoder.feed(bytes);
    }
}

Seconds Worker::patienceIn(Stage stage) const
{
    return stage == Stage::Preparing || stage == Stage::Reference ? std::max(m_timeout, leastPatience) : m_timeout;
}

void Worker::throwSilence(WorkerProcess& process, Stage stage) const
{
    const auto exit = process.exit();
    if (exit && isCrash(*exit, m_address.transport))
        throw crashOf(process, stage, describe(*exit));
    // A far worker that does not even answer its dismissal is cut off or suspended, not hung.
    if (!exit && (m_address.transport == Transport::Local || process.dismiss(15s)))
        throw WorkerFault(subjectOf(stage) + " " + timeoutWords(patienceIn(stage)), Status::TimedOut, stage,
                          process.errorText());
    throw lossOf(process, false);
}

WorkerLost Worker::lossOf(const WorkerProcess& process, bool wasIdle) const
{
    return {fmt::format("lost the worker on {} ({})", m_address.text(), lastWords(process)), wasIdle};
}

} // namespace ks
