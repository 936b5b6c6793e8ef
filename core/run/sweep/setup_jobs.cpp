#include "core/run/sweep/setup_jobs.h"

#include <fmt/format.h>

namespace ks {

std::vector<std::string> runnableBackEnds(const KernelSpec& spec)
{
    if (!spec.whyNotRunnable.empty())
        throw Error(spec.whyNotRunnable, {spec.file});
    std::vector<std::string> backEnds = backEndsOf(spec);
    if (backEnds.empty())
        throw Error("there is nothing to run: the spec names no source (.cu, .cl or .ptx)", {spec.file});
    return backEnds;
}

std::string modelOf(const RunSetup& setup)
{
    return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n", setup.device, setup.backEnd, setup.driver, setup.compiler,
                       setup.timer, setup.cache);
}

SetupJobs::SetupJobs(std::shared_ptr<const JobResolver> resolver, const RunSetup& setup)
    : m_resolver(std::move(resolver)), m_model(modelOf(setup)), m_isCold(setup.cache == "cold")
{}

Job SetupJobs::job(const Config& config) const
{
    Job job = m_resolver->job(config);
    job.sampling.coldCache = m_isCold;
    return job;
}

std::string SetupJobs::key(const Job& job) const
{
    return sha256Hex(m_model + canonicalBytes(job));
}

std::string SetupJobs::referenceKey(const Job& job) const
{
    return sha256Hex(job.referenceKey + key({.buffers = job.buffers, .sampling = job.sampling}));
}

std::string SetupJobs::key(const Config& config, const Error& whyNoJob) const
{
    return sha256Hex(fmt::format("{}{} {}", m_model, fmt::join(config, " "), whyNoJob.cause()));
}

std::string finalistKey(const std::string& key, const std::string& field)
{
    return jobKeyOf(key) + '/' + sha256Hex(field);
}

std::string jobKeyOf(const std::string& key)
{
    return key.substr(0, key.find('/'));
}

std::string twinKey(Job job, const std::string& binary)
{
    job.kernel.unit = {};
    return sha256Hex(canonicalBytes(job) + binary);
}

} // namespace ks
