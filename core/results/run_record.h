#pragma once

#include "core/base/count.h"
#include "core/measure/measurement.h"
#include "core/space/config.h"

namespace ks {

/// Where and how a run was measured. Results with different set-ups never share a ranking.
struct RunSetup {
    std::string device; ///< The model: "NVIDIA H100 80GB HBM3".
    std::string backEnd;
    std::string driver;
    std::string compiler;
    std::string timer; ///< "CUPTI", "CUDA events" or "OpenCL events".
    std::string cache; ///< "cold" or "warm".
    std::vector<NamedValue> constants;
    std::string sourceHash;        ///< Tells versions of the code apart.
    std::string recordedBy;        ///< For a recording, the tool that made it; empty when measured by us.
    double peakBytesPerSecond = 0; ///< 0 where unknown.
    double peakFlopsPerSecond = 0;

    bool operator==(const RunSetup&) const = default;
};

struct Result {
    Config config;
    Measurement measurement;
    bool reused = false; ///< It came from the store.
    double flops = 0;    ///< 0 where the spec gives none.
    double bytes = 0;
    std::string compileCommand; ///< Builds this config outside Kernelscope.
    std::string key;            ///< Stands for all that can change the measurement; empty in a file or an import.
    std::string sameAs;         ///< The ID of the config whose identical binary and launch was measured for both.
};

/// One ranking: a kernel at one problem size on one model of device. Live, stored or recorded by another tool.
struct RunRecord {
    std::int64_t id = 0; ///< In the store; 0 when not stored.
    std::string started; ///< ISO 8601, UTC.
    RunSetup setup;
    /// Gives the configs their meaning. In a stored or recorded run it holds only the name, file and dimensions.
    std::shared_ptr<const KernelSpec> spec;
    std::vector<Result> results; ///< One a config, in the order measured.
    std::optional<Timing> referenceTiming;
    Count candidates; ///< The configs that it chose from, which a budget or a stop leaves partly unmeasured; or 0.
};

using SharedRun = std::shared_ptr<const RunRecord>;

} // namespace ks
