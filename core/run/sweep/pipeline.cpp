#include "core/run/sweep/pipeline.h"

#include "core/run/sweep/baseline.h"

#include <utility>

namespace ks {

void Pipeline::add(const Config& config)
{
    Entry entry = resolve(config);
    if (const auto equal = m_measuredKeys.find(entry.result.key); equal != m_measuredKeys.end())
        return endAsTwin(std::move(entry), equal->second);
    if (!entry.candidate) {
        end(std::move(entry));
    } else if (!endFromStore(entry)) {
        ++m_underWay;
        m_context.binaries.want(entry.candidate->job.kernel,
                                [this, entry](const Binaries::Outcome& outcome) { compiled(entry, outcome); });
    }
}

bool Pipeline::addIfStored(const Config& config)
{
    Entry entry = resolve(config);
    return entry.candidate && endFromStore(entry);
}

void Pipeline::dispatch()
{
    m_context.binaries.dispatch();
    // A CPU device and the compilers take the processor in turns, and each of them would idle through short turns.
    if (m_context.crew.device.isCpu && m_context.binaries.isBusy())
        return;
    for (const std::string& twins : std::exchange(m_readyToLaunch, {}))
        launch(twins);
}

void Pipeline::abandon()
{
    m_context.crew.dropWaiting();
    m_context.binaries.forgetWaiting();
    m_readyToLaunch.clear();
}

/// Where the config has no job, the entry has no candidate and its result says why.
Pipeline::Entry Pipeline::resolve(const Config& config)
{
    const SetupJobs& jobs = m_context.jobs;
    try {
        const auto candidate = std::make_shared<Candidate>(Candidate{jobs.job(config)});
        Result result{.config = config,
                      .flops = jobs.resolver().flops(config),
                      .bytes = jobs.resolver().bytes(config),
                      .compileCommand =
                          jobs.resolver().units().compileCommand(config, m_context.crew.device.capability),
                      .key = jobs.key(candidate->job)};
        m_hasHadAJob = true;
        m_commonError.reset();
        return {std::move(result), candidate};
    } catch (const Error& error) {
        if (!m_hasHadAJob && !m_commonError)
            m_commonError = error;
        const Measurement refusal{.status = Status::Refused, .message = error.what()};
        return {{.config = config, .measurement = refusal, .key = jobs.key(config, error)}, nullptr};
    }
}

bool Pipeline::endFromStore(Entry& entry)
{
    auto stored = m_context.reusable(entry.result.key);
    if (!stored)
        return false;
    entry.result.measurement = std::move(*stored);
    entry.result.reused = true;
    end(std::move(entry));
    return true;
}

void Pipeline::compiled(Entry entry, const Binaries::Outcome& outcome)
{
    if (!outcome) {
        --m_underWay;
        return giveUp(entry);
    }
    const Compiled& code = outcome->compiled;
    if (outcome->status != Status::Ok) {
        --m_underWay;
        entry.result.measurement = {.status = outcome->status, .message = code.failure, .log = code.log};
        end(std::move(entry));
        return;
    }

    entry.candidate->compiled = code;
    const std::string key = twinKey(entry.candidate->job, code.binary);
    Twins& twins = m_twins[key];
    if (twins.measured) {
        --m_underWay;
        return endAsTwin(std::move(entry), *twins.measured);
    }
    if (twins.waiting.empty())
        m_readyToLaunch.push_back(key);
    twins.waiting.push_back(std::move(entry));
}

void Pipeline::launch(const std::string& twins)
{
    const Entry& first = m_twins.at(twins).waiting.front();
    const auto work = [this, twins, candidate = first.candidate, config = first.result.config](Worker& worker) {
        const auto showSamples = [&](std::vector<float> samples) {
            m_context.crew.mailbox->post([this, config, samples = std::move(samples)] {
                m_context.listener.samplesArrived(m_context.ledger.record(), config, samples);
            });
        };
        const double best = m_best;
        const MeasureRequest request{*candidate, best > 0 ? std::optional(best) : std::nullopt};
        Measurement measurement = measureOn(worker, request, showSamples);
        // At once, as this device begins its next config before the run's thread has seen this one.
        noteTime(measurement);
        return Mailbox::Call([this, twins, measurement = std::move(measurement)] { measured(twins, measurement); });
    };
    m_context.crew.submit(Task::Kind::Launch, work, [this, twins] { measured(twins, std::nullopt); });
}

void Pipeline::measured(const std::string& twins, const std::optional<Measurement>& measurement)
{
    auto& [waiting, original] = m_twins.at(twins);
    for (Entry& entry : std::exchange(waiting, {})) {
        --m_underWay;
        if (!measurement) {
            giveUp(entry);
        } else if (original) {
            endAsTwin(std::move(entry), *original);
        } else {
            entry.result.measurement = *measurement;
            original = end(std::move(entry));
        }
    }
}

void Pipeline::endAsTwin(Entry entry, std::size_t original)
{
    const RunRecord& record = m_context.ledger.record();
    const Result& twin = record.results[original];
    entry.result.measurement = twin.measurement;
    entry.result.sameAs = twin.sameAs.empty() ? configId(*record.spec, twin.config) : twin.sameAs;
    // The log goes with the measurement into the runs that reuse it.
    if (twin.sameAs.empty())
        entry.result.measurement.log.insert(0, "Measured as " + entry.result.sameAs +
                                                   ", whose binary and launch are identical.\n");
    end(std::move(entry));
}

std::size_t Pipeline::end(Entry entry)
{
    const std::size_t index = m_context.ledger.add(std::move(entry.result));
    const Result& result = m_context.ledger.record().results[index];
    if (!result.reused)
        m_measuredKeys.emplace(result.key, index);
    noteTime(result.measurement);
    m_ended(result.config, &result);
    if (result.measurement.status == Status::Ok && !std::exchange(m_referenceIsSeenTo, true))
        timeBaseline(m_context, entry.candidate->job);
    return index;
}

void Pipeline::giveUp(const Entry& entry)
{
    m_context.listener.warned(configText(*m_context.ledger.record().spec, entry.result.config) +
                              " stays unmeasured, as every worker that took it was lost");
    m_ended(entry.result.config, nullptr);
}

void Pipeline::noteTime(const Measurement& measurement)
{
    if (measurement.status != Status::Ok || !measurement.timing)
        return;
    const double time = measurement.timing->median;
    double best = m_best;
    while ((best == 0 || time < best) && !m_best.compare_exchange_weak(best, time)) {
    }
}

} // namespace ks
