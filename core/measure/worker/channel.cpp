#include "core/measure/worker/channel.h"

#include "core/base/error.h"
#include "core/measure/source_text.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>
#include <utility>

namespace ks {
namespace {

constexpr int parentCheckMilliseconds = 200;
constexpr std::array fatalSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

/// Made in advance and kept off the heap, which a kernel on the CPU may have written over.
struct LastWords {
    std::array<char, 128> bytes{};
    std::size_t size = 0;
};
std::array<LastWords, NSIG> lastWords;
int lastWordsOutput = -1;

void writeOrExit(int file, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            _exit(0);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void onFatalSignal(int number)
{
    writeOrExit(lastWordsOutput, {lastWords[number].bytes.data(), lastWords[number].size});
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void catchFatalSignals()
{
    for (const int number : fatalSignals)
        std::signal(number, onFatalSignal);
}

void reportFatalSignals(int output)
{
    lastWordsOutput = output;
    for (const int number : fatalSignals) {
        const std::string frame = encodeReply(Crash{strsignal(number)});
        lastWords[number].size = frame.copy(lastWords[number].bytes.data(), lastWords[number].bytes.size());
    }
    catchFatalSignals();
    const rlimit noCoreFiles{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFiles);
}

} // namespace

Channel::Channel() : m_output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0))
{
    std::array<int, 2> ends{};
    if (m_output < 0 || pipe2(ends.data(), O_CLOEXEC) != 0 || dup2(ends[1], STDOUT_FILENO) < 0)
        throw Error(fmt::format("cannot set up the worker's channel: {}", std::strerror(errno)));
    m_printedPipe = ends[0];
    fcntl(m_printedPipe, F_SETFL, O_NONBLOCK);

    // Ctrl-C reaches the whole process group. The parent decides what stops, so that no config is blamed.
    std::signal(SIGINT, SIG_IGN);
    reportFatalSignals(m_output);
    std::thread([this, parent = getppid()] { watch(parent); }).detach();
}

/// Polls for the parent, because Linux's parent-death signal also comes when just the starting thread ends.
void Channel::watch(int parent)
{
    std::array<pollfd, 2> files{{{STDIN_FILENO, POLLRDHUP, 0}, {m_printedPipe, POLLIN, 0}}};
    while (files[0].revents == 0 && getppid() == parent) {
        if (poll(files.data(), files.size(), parentCheckMilliseconds) > 0 && files[1].revents != 0)
            drainPrinted();
    }
    _exit(0);
}

void Channel::drainPrinted()
{
    const std::lock_guard lock(m_printedMutex);
    std::array<char, 1 << 16> bytes; // As much as a pipe holds.
    const ssize_t count = read(m_printedPipe, bytes.data(), bytes.size());
    if (count > 0 && m_printed.size() <= longestLog)
        m_printed.append(bytes.data(), count);
}

std::string Channel::takePrinted()
{
    std::fflush(stdout);
    drainPrinted();
    const std::lock_guard lock(m_printedMutex);
    return std::exchange(m_printed, {});
}

Request Channel::receive()
{
    std::array<char, 1 << 16> bytes;
    for (;;) {
        if (std::optional<Request> request = m_requests.next())
            return std::move(*request);
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count > 0)
            m_requests.feed({bytes.data(), static_cast<std::size_t>(count)});
        else if (count == 0 || errno != EINTR)
            _exit(0);
    }
}

void Channel::send(const Reply& reply) const
{
    // Compiling lets LLVM put in one-shot handlers, past which a second faulting thread ends the process unheard.
    if (std::holds_alternative<Stage>(reply))
        catchFatalSignals();
    writeOrExit(m_output, encodeReply(reply));
}

} // namespace ks
