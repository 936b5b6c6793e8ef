// Speaks a worker's messages and runs nothing, so that the coordinator can be tried with many devices and any mishap.
// It takes --name=value words from its arguments and from SIMULATED_WORKER:
//   --model, --version, --gpus, --cpu   what it claims to be
//   --launch-ms, --compile-ms           how long it takes
//   --queued-unless-first=FILE          only the process that makes the file ever says hello
//   --lost-at=COST [--lost-once=FILE]   it is killed, as by a scheduler, on that config
//   --unreachable-after-loss            with --lost-once: no later process says hello
//   --crash-at, --hang-at, --throttle-at, --lucky-at=COST
//   --log=FILE                          a line for each request: what, process, start, end, COST
// A config's time in milliseconds is its macro COST. A macro named UNUSED leaves the binary as it is.

#include "core/base/installation.h"
#include "core/measure/protocol.h"
#include "core/measure/statistics.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <sstream>

namespace ks {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

double now()
{
    return Milliseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool makesFile(const std::string& path)
{
    return open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0;
}

void writeAll(int file, const std::string& bytes)
{
    if (write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
        _exit(1);
}

/// A negative time is for ever. Like a real worker, it ends when its input closes.
void spend(int milliseconds)
{
    pollfd input{.fd = STDIN_FILENO};
    if (poll(&input, 1, milliseconds) > 0)
        _exit(0);
}

std::string costOf(const CompileUnit& unit)
{
    const auto cost = std::ranges::find(unit.macros, "COST", &Macro::name);
    return cost == unit.macros.end() ? "1" : cost->value;
}

class Simulation {
public:
    explicit Simulation(const std::string& words)
    {
        std::istringstream stream(words);
        for (std::string word; stream >> word;) {
            const std::size_t equals = std::min(word.find('='), word.size());
            m_options[word.substr(0, equals)] = word.substr(std::min(equals + 1, word.size()));
        }
    }

    void run()
    {
        if (has("--queued-unless-first") && !makesFile(option("--queued-unless-first")))
            spend(-1);
        if (has("--unreachable-after-loss") && std::filesystem::exists(option("--lost-once")))
            _exit(255);
        send(Hello{.productVersion = option("--version", std::string(productVersion())), .backEnd = "cuda"});

        RequestDecoder decoder;
        std::array<char, 65536> bytes{};
        for (ssize_t count = 0; (count = read(STDIN_FILENO, bytes.data(), bytes.size())) > 0;) {
            decoder.feed({bytes.data(), static_cast<std::size_t>(count)});
            while (const auto request = decoder.next())
                send(std::visit([this](const auto& asked) { return answer(asked); }, *request));
        }
    }

private:
    bool has(const std::string& name) const { return m_options.contains(name); }
    std::string option(const std::string& name, const std::string& ifAbsent = {}) const
    {
        return has(name) ? m_options.at(name) : ifAbsent;
    }

    static void send(const Reply& reply) { writeAll(STDOUT_FILENO, encodeReply(reply)); }

    void work(std::string_view what, const std::string& timeOption, const std::string& cost)
    {
        const double began = now();
        spend(std::stoi(option(timeOption, "0")));
        if (has("--log")) {
            static const int log = open(option("--log").c_str(), O_CREAT | O_APPEND | O_WRONLY, 0600);
            writeAll(log, fmt::format("{} {} {:.3f} {:.3f} {}\n", what, getpid(), began, now(), cost));
        }
    }

    DeviceInfo device(int index) const
    {
        return {.index = index,
                .model = option("--model", "Simulated"),
                .compiler = "none",
                .timer = "a simulation",
                .isCpu = has("--cpu")};
    }

    static Measurement timed(float milliseconds)
    {
        const std::vector<float> samples{milliseconds - 1, milliseconds, milliseconds + 1};
        return {.timing = timingOf(samples), .samples = samples, .verified = true};
    }

    Reply answer(const ListDevices&) const
    {
        DeviceList list;
        for (int index = 0; index < std::stoi(option("--gpus", "1")); ++index)
            list.devices.push_back(device(index));
        return list;
    }

    Reply answer(const OpenDevice& request) const { return device(request.index); }

    Reply answer(const CompileRequest& request)
    {
        work("compile", "--compile-ms", costOf(request.unit));
        CompileUnit unit = request.unit;
        std::erase_if(unit.macros, [](const Macro& macro) { return macro.name == "UNUSED"; });
        return Compiled{.binary = canonicalBytes(unit)};
    }

    Reply answer(const MeasureRequest& request)
    {
        const std::string cost = costOf(request.candidate.job.kernel.unit);
        send(Stage::Launching);
        if (option("--lost-at") == cost && (!has("--lost-once") || makesFile(option("--lost-once"))))
            raise(SIGKILL);
        if (option("--crash-at") == cost)
            return Crash{"a simulated fault"};
        if (option("--hang-at") == cost)
            spend(-1);
        work("launch", "--launch-ms", cost);
        Measurement measurement = timed(std::stof(cost) / (option("--lucky-at") == cost ? 2.0F : 1.0F));
        measurement.throttled = option("--throttle-at") == cost;
        send(Samples{measurement.samples});
        return Measured{{measurement}};
    }

    Reply answer(const RetimeRequest& request)
    {
        Measured measured;
        for (const Candidate& finalist : request.finalists) {
            const std::string cost = costOf(finalist.job.kernel.unit);
            work("retime", "--launch-ms", cost);
            measured.measurements.push_back(timed(std::stof(cost)));
        }
        return measured;
    }

    Reply answer(const TimeReferenceRequest&)
    {
        work("reference", "--launch-ms", "1000");
        return Measured{{timed(1000)}};
    }

    static Reply answer(const TraceRequest&) { return Failure{"a simulation leaves no trace"}; }

    std::map<std::string, std::string> m_options;
};

} // namespace
} // namespace ks

int main(int argc, char** argv)
{
    const char* common = std::getenv("SIMULATED_WORKER");
    std::string words = common ? common : "";
    for (const char* word : std::span(argv, argc))
        words += std::string(" ") + word;
    ks::Simulation(words).run();
}
