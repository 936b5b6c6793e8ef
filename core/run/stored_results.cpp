#include "core/run/stored_results.h"

#include <algorithm>
#include <map>
#include <set>

namespace ks {
namespace {

/// Runs that resume list the same results again, so older ones are left unread past this many.
constexpr std::size_t mostResultsToRead = 300'000;

bool isOf(const RunSummary& run, const KernelSpec& spec)
{
    return run.kernel == spec.name && run.setup.recordedBy.empty() && run.setup.constants == spec.constants;
}

/// Also takes the flops and bytes from the spec as it is now, as no key covers them.
bool refreshIfItHolds(Result& result, const SetupJobs& jobs)
{
    try {
        result.flops = jobs.resolver().flops(result.config);
        result.bytes = jobs.resolver().bytes(result.config);
        return jobKeyOf(result.key) == jobs.key(jobs.job(result.config));
    } catch (const Error& error) {
        return result.key == jobs.key(result.config, error);
    }
}

} // namespace

RunRecord storedRecord(const Store& store, const SetupJobs& jobs, const RunSetup& setup, const Rows& rows,
                       const Progress& progress)
{
    RunRecord record{.setup = setup, .spec = rows->spec(), .candidates = rows->count()};
    std::set<Config> seen;
    std::size_t read = 0;
    for (const RunSummary& summary : store.runs()) {
        if (read > mostResultsToRead)
            break;
        if (!isOf(summary, *record.spec) || modelOf(summary.setup) != modelOf(setup) ||
            summary.setup.sourceHash != setup.sourceHash)
            continue;
        RunRecord run = store.load(summary.id);
        read += run.results.size();
        const auto newer = std::ssize(record.results);
        if (!record.referenceTiming)
            record.referenceTiming = run.referenceTiming;
        for (Result& result : run.results) {
            progress.throwIfCancelled();
            const auto config = translateConfig(*run.spec, result.config, *record.spec);
            if (!config || seen.contains(*config) || !rows->contains(*config))
                continue;
            result.config = *config;
            result.reused = true;
            if (refreshIfItHolds(result, jobs)) {
                seen.insert(*config);
                record.results.push_back(std::move(result));
            }
        }
        if (newer == 0)
            record.started = run.started;
        // Runs come newest first, so that the newest result of a config wins; results go in the order measured.
        std::ranges::rotate(record.results, record.results.begin() + newer);
    }
    return record;
}

std::vector<RunRecord> storedRecords(const Store& store, const Rows& rows, const Progress& progress)
{
    const auto& spec = rows->spec();
    const std::vector<std::string> backEnds = backEndsOf(*spec);
    const auto files = std::make_shared<FileSnapshot>();
    std::map<std::string, std::shared_ptr<const JobResolver>> resolvers;
    std::set<std::string> models;
    std::vector<RunRecord> records;
    for (const RunSummary& run : store.runs()) {
        if (!isOf(run, *spec) || std::ranges::count(backEnds, run.setup.backEnd) == 0)
            continue;
        auto& resolver = resolvers[run.setup.backEnd];
        if (!resolver)
            resolver = std::make_shared<const JobResolver>(spec, run.setup.backEnd, files);
        if (run.setup.sourceHash != resolver->sourceHash() || !models.insert(modelOf(run.setup)).second)
            continue;
        RunRecord record = storedRecord(store, SetupJobs(resolver, run.setup), run.setup, rows, progress);
        if (!record.results.empty())
            records.push_back(std::move(record));
    }
    return records;
}

} // namespace ks
