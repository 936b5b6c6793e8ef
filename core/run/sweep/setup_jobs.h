#pragma once

#include "core/results/run_record.h"
#include "core/run/job/job_resolver.h"

namespace ks {

/// The back ends that the spec has a source for. Throws Error where it has none.
std::vector<std::string> runnableBackEnds(const KernelSpec& spec);

/// What a key holds of a set-up. Devices that agree in it share their work and their rankings.
std::string modelOf(const RunSetup& setup);

/// A spec's jobs on one set-up, and the keys that their results are stored under.
class SetupJobs {
public:
    SetupJobs(std::shared_ptr<const JobResolver> resolver, const RunSetup& setup);

    const JobResolver& resolver() const { return *m_resolver; }
    /// Throws Error where an expression fails for this config.
    Job job(const Config& config) const;
    /// Stands for all that can change what comes of the job.
    std::string key(const Job& job) const;
    std::string referenceKey(const Job& job) const;
    /// For a config that has no job.
    std::string key(const Config& config, const Error& whyNoJob) const;

private:
    std::shared_ptr<const JobResolver> m_resolver;
    std::string m_model;
    bool m_isCold;
};

/// A finalist's new time depends on its rivals too, so it is kept under a longer key, and the first time stays found.
std::string finalistKey(const std::string& key, const std::string& field);
/// The job's key, from that or from a finalist's.
std::string jobKeyOf(const std::string& key);

/// Equal for jobs whose binaries, launches and data are identical, whatever their sources.
std::string twinKey(Job job, const std::string& binary);

} // namespace ks
