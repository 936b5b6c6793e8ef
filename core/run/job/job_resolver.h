#pragma once

#include "core/run/job/argument_resolver.h"
#include "core/run/job/unit_resolver.h"

namespace ks {

/// Turns a spec's configs into the jobs of one back end. Immutable and safe to share.
class JobResolver {
public:
    /// Reads every file that the jobs need. Throws an Error for what no config could run with.
    JobResolver(std::shared_ptr<const KernelSpec> spec, std::string_view backEnd,
                const std::shared_ptr<FileSnapshot>& files = std::make_shared<FileSnapshot>());

    /// Throws an Error for a dimension with several values that reaches neither code, launch nor arguments.
    void refuseIdleDimensions() const;

    /// With its reference, and cold-cache sampling. Throws an Error where an expression fails for this config.
    Job job(const Config& config, Tracing tracing = Tracing::Off) const;
    /// 0 where the spec gives none.
    double flops(const Config& config) const;
    double bytes(const Config& config) const;

    const UnitResolver& units() const { return m_units; }
    /// Of all that can change a job, apart from the constants' and dimensions' values.
    const std::string& sourceHash() const { return m_sourceHash; }

private:
    std::vector<Macro> reachedByReference(std::vector<Macro> macros) const;
    std::string referenceKeyOf(const Program& reference, std::vector<Macro> reached) const;
    std::string sharedMacroAmong(std::span<const Macro> reached) const;

    std::shared_ptr<const KernelSpec> m_spec;
    UnitResolver m_units;
    ArgumentResolver m_arguments;
    std::optional<UnitResolver> m_referenceUnits;
    /// The names that can bear on the reference's outputs; nothing where any may.
    std::optional<NameSet> m_referenceNames;
    std::string m_sourceHash;
};

} // namespace ks
