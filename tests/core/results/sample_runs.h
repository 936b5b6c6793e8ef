#pragma once

#include "core/results/export.h"
#include "core/results/record_json.h"

#include <sstream>

namespace ks::test {

inline Measurement timed(double median, double margin = 0)
{
    return {.timing = Timing{median, median - margin, median + margin}, .verified = true};
}

inline Measurement failed(Status status, std::string message = "it failed")
{
    return {.status = status, .message = std::move(message)};
}

/// A run of the kernel "scale" whose one dimension, `tile`, has these values with these outcomes.
inline RunRecord runOf(const std::vector<std::pair<Value, Measurement>>& outcomes, std::string device = "GPU 1")
{
    RunRecord record{.started = "2027-01-02T10:00:00Z",
                     .setup = {.device = std::move(device), .timer = "CUPTI", .cache = "cold"}};
    Dimension tile{.name = "tile"};
    for (const auto& [value, measurement] : outcomes) {
        record.results.push_back(
            {.config = {static_cast<std::uint32_t>(tile.values.size())}, .measurement = measurement});
        tile.values.push_back(value);
    }
    record.spec = recordedSpec("scale", "/kernels/scale/kernel.toml", {tile});
    return record;
}

/// Uses every field of a run, with dimensions that are named like our columns and values that are awkward to write.
inline RunRecord fullRun()
{
    const RunSetup setup{.device = "Carte \"accélérée\" 1",
                         .backEnd = "CUDA",
                         .driver = "580.1",
                         .compiler = "NVRTC 13.0",
                         .timer = "CUDA events",
                         .cache = "cold",
                         .constants = {{"N", 4096}, {"alpha", 0.5}},
                         .sourceHash = "0123456789abcdef",
                         .peakBytesPerSecond = 2e12,
                         .peakFlopsPerSecond = 6e13};
    const auto spec = recordedSpec("scale", "/kernels/scale/kernel.toml",
                                   {{.name = "id", .values = {-1, 2, INT64_MIN}, .role = Role::Launch},
                                    {.name = "status", .values = {"=1+1", "it's \"b\"; DROP TABLE runs"}},
                                    {.name = "time", .values = {1.0, -0.25, true}}});
    const std::vector<Result> results{
        {.config = {1, 0, 0},
         .measurement =
             {.timing = Timing{0.75, 0.5, 1}, .samples = {1, 0.75, 0.5}, .throttled = true, .stoppedEarly = true},
         .reused = true,
         .key = "k1",
         .sameAs = "c1-0123456789abcdef"},
        {.config = {0, 1, 1},
         .measurement =
             {.timing = Timing{0.25, 0.125, 0.375}, .samples = {0.25, 0.125, 0.375}, .verified = true, .log = "é\n"},
         .flops = 2e9,
         .bytes = 1e6,
         .compileCommand = "nvcc -Did=-1 'a \\ b.cu'",
         .key = "k2"},
        {.config = {2, 0, 2}, .measurement = failed(Status::Wrong, "out[576] is 0, not 3"), .key = "k3"}};
    return {.started = "2027-01-02T10:00:00Z",
            .setup = setup,
            .spec = spec,
            .results = results,
            .referenceTiming = Timing{1, 0.9, 1.1},
            .candidates = 18};
}

inline std::string exported(const RunRecord& record, ExportFormat format = ExportFormat::RunFile)
{
    std::ostringstream text;
    exportRun(text, record, format);
    return text.str();
}

inline SharedRun shared(RunRecord record)
{
    return std::make_shared<const RunRecord>(std::move(record));
}

} // namespace ks::test
