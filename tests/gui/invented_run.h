#pragma once

#include "core/base/files.h"
#include "core/results/export.h"
#include "core/results/record_json.h"

#include <functional>

namespace ks::test {

/// A run over every combination of the dimensions' values, in canonical order, whose results `fill` makes up.
inline RunRecord inventedRun(const std::string& device, std::vector<Dimension> dimensions,
                             const std::function<void(Result&)>& fill)
{
    RunRecord run{.started = "2026-03-01T12:00:00Z",
                  .setup = {.device = device, .timer = "CUPTI", .cache = "cold"},
                  .spec = recordedSpec("invented", {}, std::move(dimensions))};
    const KernelSpec& spec = *run.spec;
    for (std::uint64_t row = 0; row < rawSize(spec).clamped(); ++row) {
        Result& result = run.results.emplace_back();
        result.config.resize(spec.dimensions.size());
        std::uint64_t rest = row;
        for (std::size_t i = spec.dimensions.size(); i-- > 0; rest /= spec.dimensions[i].values.size())
            result.config[i] = rest % spec.dimensions[i].values.size();
        fill(result);
    }
    return run;
}

/// Verified, with five samples within 1% of the median.
inline Measurement timedAt(double milliseconds)
{
    Measurement measurement{.timing = Timing{milliseconds, milliseconds * 0.99, milliseconds * 1.01}, .verified = true};
    for (const double factor : {1.01, 0.995, 1.0, 0.99, 1.005})
        measurement.samples.push_back(static_cast<float>(milliseconds * factor));
    return measurement;
}

/// Gives the path back.
inline std::filesystem::path saveRun(const RunRecord& run, const std::filesystem::path& path)
{
    writeFile(path, [&](std::ostream& out) { exportRun(out, run, ExportFormat::RunFile); });
    return path;
}

} // namespace ks::test
