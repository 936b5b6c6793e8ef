#include "core/measure/worker/test_bench.h"

#include "core/base/files.h"
#include "core/measure/source_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace ks {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t mostTruths = 64;
constexpr std::uint64_t mostTruthBytes = 1024 * mebibyte;

void withholdVerdict(Measurement& measurement, const Job& job)
{
    if (!measurement.verified || job.sharedMacro.empty() || !Truth::needsReference(job))
        return;
    measurement.verified = false;
    measurement.message = fmt::format("the reference reaches '{0}', which differs between configs, so it may share "
                                      "their faults; give the reference code of its own that does not use '{0}'",
                                      job.sharedMacro);
}

} // namespace

TestBench::TestBench(BackEnd& backEnd, std::unique_ptr<Device> device, Channel& channel)
    : m_backEnd(backEnd), m_device(std::move(device)), m_channel(channel)
{}

Measured TestBench::answer(const MeasureRequest& request)
{
    return compete({&request.candidate, 1}, paceFor(device().isCpu), request.bestMilliseconds);
}

Measured TestBench::answer(const RetimeRequest& request)
{
    return compete(request.finalists, finalistPaceFor(device().isCpu), {});
}

Measured TestBench::answer(const TimeReferenceRequest& request)
{
    if (!request.job.reference)
        throw Error("there is no reference kernel to time");
    const Job job{.kernel = *request.job.reference, .buffers = request.job.buffers, .sampling = request.job.sampling};
    return answer(MeasureRequest{{job}});
}

Traced TestBench::answer(const TraceRequest& request)
{
    const Job& job = request.candidate.job;
    const auto trace = std::ranges::find(job.buffers, BufferRole::Trace, &Buffer::role);
    if (trace == job.buffers.end())
        throw Error("the kernel has no argument of kind 'trace'");

    Traced traced;
    LoadedProgram program = load(job.kernel, request.candidate.compiled, job, traced.log, TraceBuffer::Passed);
    enter(Stage::Launching);
    program.resetInputs();
    try {
        program.runChecked(0);
    } catch (const Overrun& overrun) {
        // The trace is how a user finds the cause.
        traced.log += overrun.cause() + '\n';
        m_pool.clear();
    }
    program.read(trace - job.buffers.begin(), traced.trace);
    traced.log = cappedLog(traced.log + m_channel.takePrinted());
    return traced;
}

Measured TestBench::compete(std::span<const Candidate> candidates, const Pace& pace, std::optional<double> best)
{
    std::vector<Entrant> entrants;
    for (const Candidate& candidate : candidates) {
        const Sampling& sampling = candidate.job.sampling;
        Entrant& entrant = entrants.emplace_back(Entrant{sampling, Sampler(pace, sampling.repeats, best)});
        attempt(entrant, [&] { verify(entrant, candidate); });
        entrant.measurement.log = cappedLog(entrant.measurement.log + m_channel.takePrinted());
        if (entrant.program)
            attempt(entrant, [&] { warmUp(entrant, pace); });
    }

    sampleAll(entrants);
    for (std::size_t index = 0; index < entrants.size(); ++index) {
        Entrant& entrant = entrants[index];
        if (entrant.program && entrant.measurement.verified && entrant.sampler.mayWin())
            attempt(entrant, [&] { confirm(entrant, candidates[index]); });
    }
    m_channel.takePrinted(); // The checked launch has said the same.

    Measured measured{.replaceWorker = m_spoilt};
    for (std::size_t index = 0; index < entrants.size(); ++index) {
        Entrant& entrant = entrants[index];
        Measurement& measurement = entrant.measurement;
        if (measurement.status == Status::Ok && m_spoilt)
            measurement = {.status = Status::Refused, .message = "another finalist brought the device down"};
        if (measurement.status == Status::Ok)
            entrant.sampler.report(measurement);
        measurement.verified &= measurement.status == Status::Ok;
        withholdVerdict(measurement, candidates[index].job);
        measured.replaceWorker |= measurement.status == Status::Crashed;
        measured.measurements.push_back(std::move(measurement));
    }
    return measured;
}

void TestBench::sampleAll(std::span<Entrant> entrants)
{
    const auto wantsMore = [](const Entrant& entrant) { return entrant.program && entrant.sampler.wanted() > 0; };
    for (std::size_t round = 0; !m_spoilt && std::ranges::any_of(entrants, wantsMore); ++round) {
        // Each round starts one further on, so that no place in the order favours anyone.
        for (std::size_t turn = 0; turn < entrants.size(); ++turn) {
            Entrant& entrant = entrants[(round + turn) % entrants.size()];
            if (!entrant.program || (entrant.sampling.repeats && !wantsMore(entrant)))
                continue;
            attempt(entrant, [&] {
                m_channel.send(Samples{sample(entrant, entrants.size() == 1 ? entrant.sampler.wanted() : 1)});
                // A kernel may stray only on later launches. That must show before another takes the blame.
                if (entrants.size() > 1 || !wantsMore(entrant))
                    entrant.program->checkGuards();
            });
        }
    }
}

void TestBench::attempt(Entrant& entrant, const std::function<void()>& step)
try {
    if (!m_spoilt)
        step();
} catch (const ConfigFailure& failure) {
    entrant.measurement.status = failure.status();
    entrant.measurement.message = failure.cause();
    m_spoilt = failure.spoilsProcess();
    if (!m_spoilt)
        m_device->finish(); // Drops the readings of what was queued.
    entrant.program.reset();
    if (dynamic_cast<const Overrun*>(&failure))
        m_pool.clear();
}

void TestBench::verify(Entrant& entrant, const Candidate& candidate)
{
    const Job& job = candidate.job;
    LoadedProgram& program =
        entrant.program.emplace(load(job.kernel, candidate.compiled, job, entrant.measurement.log));
    Truth& truth = truthOf(candidate);

    enter(Stage::Launching);
    // With a whole truth, an input that an earlier kernel changed shows as a fault. Only then need it be looked at.
    if (!truth.isComplete())
        program.resetInputs();
    std::optional<std::string> fault = truth.faultOf(program, job.tolerances);
    if (fault && program.repairInputs()) {
        enter(Stage::Launching);
        fault = truth.faultOf(program, job.tolerances);
    }
    if (fault)
        throw ConfigFailure(Status::Wrong, *fault);
    entrant.measurement.verified = truth.isComplete();
}

/// A kernel that keeps state may do its work only once, and so be timed doing nothing.
void TestBench::confirm(Entrant& entrant, const Candidate& candidate)
{
    Truth& truth = truthOf(candidate);
    std::optional<std::string> fault = truth.faultOf(*entrant.program, candidate.job.tolerances);
    if (fault && entrant.program->repairInputs()) {
        entrant.program->restoreInputsBeforeEachLaunch();
        entrant.sampler.restart();
        sampleAll({&entrant, 1});
        fault = entrant.program ? truth.faultOf(*entrant.program, candidate.job.tolerances) : std::nullopt;
    }
    if (fault)
        throw ConfigFailure(Status::Wrong, "the first launch is right, but after a later one " + *fault);
}

void TestBench::warmUp(Entrant& entrant, const Pace& pace)
{
    const std::optional<std::uint64_t> fixed = entrant.sampling.warmup;
    const auto start = Clock::now() - entrant.program->checkedLaunchTime();
    for (std::uint64_t done = 0; fixed ? done < *fixed : Clock::now() - start < pace.warmup; ++done) {
        if (fixed)
            enter(Stage::Launching);
        entrant.program->time(1, false);
    }
}

std::vector<float> TestBench::sample(Entrant& entrant, std::size_t count)
{
    const std::vector<float>& samples = entrant.sampler.samples();
    const auto before = std::ssize(samples);
    const auto start = Clock::now();
    const std::vector<Reading> readings = entrant.program->time(count, entrant.sampling.coldCache);
    std::this_thread::sleep_for(entrant.sampler.add(readings, Clock::now() - start));
    return {samples.begin() + before, samples.end()};
}

LoadedProgram TestBench::load(const Program& program, const std::optional<Compiled>& compiled, const Job& job,
                              std::string& log, TraceBuffer trace)
{
    checkCapability(program.unit, device());
    for (const Launch& launch : program.launches)
        checkLimits(launch, device());
    enter(Stage::Preparing);
    DeviceBuffers buffers = m_pool.acquire(*m_device, job.buffers);

    enter(Stage::Compiling);
    const Compiled& binary = compiled ? *compiled : compile(program.unit);
    log = binary.log;
    if (!binary.failure.empty())
        throw ConfigFailure(Status::CompileFailed, binary.failure);
    return {*m_device, program, binary, std::move(buffers), trace};
}

const Compiled& TestBench::compile(const CompileUnit& unit)
{
    if (std::string key = canonicalBytes(unit); key != m_lastCompiled.first)
        m_lastCompiled = {std::move(key), m_backEnd.compile({unit, device().capability, device().index})};
    return m_lastCompiled.second;
}

Truth& TestBench::truthOf(const Candidate& candidate)
{
    const std::string key = Truth::keyOf(candidate.job);
    const auto found = std::ranges::find_if(m_truths, [&](const auto& held) { return held.first == key; });
    if (found != m_truths.end())
        m_truths.splice(m_truths.begin(), m_truths, found);
    else
        m_truths.emplace_front(key, computeTruth(candidate));

    std::uint64_t bytes = 0;
    for (const auto& held : m_truths)
        bytes += held.second.bytes();
    for (; m_truths.size() > 1 && (m_truths.size() > mostTruths || bytes > mostTruthBytes); m_truths.pop_back())
        bytes -= m_truths.back().second.bytes();
    return m_truths.front().second;
}

Truth TestBench::computeTruth(const Candidate& candidate)
try {
    const Job& job = candidate.job;
    if (!Truth::needsReference(job))
        return {job, nullptr};
    std::string log;
    m_inReference = true;
    LoadedProgram reference = load(*job.reference, candidate.compiledReference, job, log);
    Truth truth(job, &reference);
    m_inReference = false;
    m_channel.takePrinted();
    return truth;
} catch (const Error& error) {
    m_inReference = false;
    const auto* failure = dynamic_cast<const ConfigFailure*>(&error);
    const std::string cause = (failure ? "the reference kernel failed: " : "") + error.cause();
    if (candidate.job.sharedMacro.empty() || !Truth::needsReference(candidate.job))
        throw Error(cause);
    m_pool.clear(); // It may have written to the guard bands.
    throw ConfigFailure(failure ? failure->status() : Status::Refused,
                        fmt::format("with this config's '{}', {}", candidate.job.sharedMacro, cause));
}

void TestBench::enter(Stage stage)
{
    m_channel.send(m_inReference ? Stage::Reference : stage);
}

} // namespace ks
