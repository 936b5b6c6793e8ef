#pragma once

#include "core/measure/worker/channel.h"
#include "core/measure/worker/truth.h"

#include <functional>
#include <list>

namespace ks {

/// Checks and times configs on one open device, keeping what the next config may need.
class TestBench {
public:
    TestBench(BackEnd& backEnd, std::unique_ptr<Device> device, Channel& channel);

    const DeviceInfo& device() const { return m_device->info(); }

    Measured answer(const MeasureRequest& request);
    Measured answer(const RetimeRequest& request);
    Measured answer(const TimeReferenceRequest& request);
    Traced answer(const TraceRequest& request);

private:
    /// A config on its way to a measurement. It has no program once it has failed.
    struct Entrant {
        Sampling sampling;
        Sampler sampler;
        std::optional<LoadedProgram> program;
        Measurement measurement;
    };

    Measured compete(std::span<const Candidate> candidates, const Pace& pace, std::optional<double> best);
    void sampleAll(std::span<Entrant> entrants);
    void attempt(Entrant& entrant, const std::function<void()>& step);
    void verify(Entrant& entrant, const Candidate& candidate);
    void confirm(Entrant& entrant, const Candidate& candidate);
    void warmUp(Entrant& entrant, const Pace& pace);
    std::vector<float> sample(Entrant& entrant, std::size_t count);

    LoadedProgram load(const Program& program, const std::optional<Compiled>& compiled, const Job& job,
                       std::string& log, TraceBuffer trace = TraceBuffer::Null);
    const Compiled& compile(const CompileUnit& unit);
    Truth& truthOf(const Candidate& candidate);
    Truth computeTruth(const Candidate& candidate);
    void enter(Stage stage);

    BackEnd& m_backEnd;
    std::unique_ptr<Device> m_device;
    Channel& m_channel;
    BufferPool m_pool;
    std::list<std::pair<std::string, Truth>> m_truths; ///< The latest used first.
    std::pair<std::string, Compiled> m_lastCompiled; ///< Most often a reference that each config gives other arguments.
    bool m_inReference = false;
    bool m_spoilt = false;
};

} // namespace ks
