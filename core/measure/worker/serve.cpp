#include "core/base/installation.h"
#include "core/measure/worker/test_bench.h"

#include <fmt/core.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <filesystem>

namespace ks {
namespace {

std::string hostName()
{
    std::array<char, HOST_NAME_MAX + 1> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

class Server {
public:
    explicit Server(BackEnd& backEnd) : m_backEnd(backEnd) {}

    [[noreturn]] void run()
    {
        m_channel.send(Hello{std::string(productVersion()), hostName(), m_backEnd.name(), m_backEnd.compilerVersion()});
        try {
            // Compilers search the working folder, where they would find headers that no key holds. This one has none.
            std::filesystem::current_path("/proc");
            for (;;)
                m_channel.send(
                    std::visit([this](const auto& request) -> Reply { return answer(request); }, m_channel.receive()));
        } catch (const std::bad_alloc&) {
            fail("the worker ran out of memory");
        } catch (const std::exception& error) {
            fail(error.what());
        }
    }

private:
    /// Ends with no destructor run: a device in an unknown state may never answer.
    [[noreturn]] void fail(const char* cause)
    {
        m_channel.send(Failure{cause});
        _exit(1);
    }

    DeviceList answer(const ListDevices&) { return m_backEnd.listDevices(); }

    DeviceInfo answer(const OpenDevice& request)
    {
        if (m_bench)
            throw Error("a worker opens only one device");
        const DeviceList list = m_backEnd.listDevices();
        if (list.devices.empty())
            throw Error(list.whyNone);
        if (request.index < 0 || request.index >= std::ssize(list.devices)) {
            throw Error(fmt::format("there is no {0}:{1}; the last is {0}:{2}", m_backEnd.name(), request.index,
                                    list.devices.size() - 1));
        }
        return m_bench.emplace(m_backEnd, m_backEnd.open(request), m_channel).device();
    }

    Compiled answer(const CompileRequest& request)
    {
        Compiled compiled = m_backEnd.compile(request);
        if (compiled.failure.empty() && m_backEnd.compilesAtLaunch(request)) {
            m_channel.send(Stage::Rehearsing);
            if (!m_backEnd.rehearse(request, compiled)) {
                m_channel.send(Crash{"a rehearsal did not end"});
                _exit(1);
            }
            m_channel.takePrinted();
        }
        return compiled;
    }

    template <class KernelRequest>
    Reply answer(const KernelRequest& request)
    {
        if (!m_bench)
            throw Error("no device is open");
        return m_bench->answer(request);
    }

    BackEnd& m_backEnd;
    Channel m_channel;
    std::optional<TestBench> m_bench;
};

} // namespace

void serve(BackEnd& backEnd, std::span<char*> arguments)
{
    if (arguments.size() > 1 || isatty(STDIN_FILENO)) {
        fmt::print(stderr, "kscope-{} {} is a worker that kscope and the window start. Try: kscope devices\n",
                   backEnd.name(), productVersion());
        _exit(2);
    }
    Server(backEnd).run();
}

} // namespace ks
