#pragma once

#include "core/base/files.h"
#include "core/run/coordinator.h"
#include "core/spec/toml_spec.h"

#include <QString>

#include <algorithm>

namespace ks::test {

inline Rows rowsOf(const std::filesystem::path& file, std::span<const NamedValue> constants = {})
{
    const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(readFile(file, mebibyte), file, constants));
    return indexRows(spec, spec->constraints);
}

/// Keeps what a run tells.
struct Outcome : RunListener {
    void began(const SharedRun& record) override { records.push_back(record); }
    void warned(const std::string& message) override { warnings += QString::fromStdString(message + '\n'); }
    void progressed(const RunProgress& now) override { progress = now; }
    void resultAdded(const RunRecord& record, std::size_t index) override
    {
        added.push_back(record.results[index]);
        if (onResult)
            onResult(added.back());
    }

    void measure(const Rows& rows, const RunOptions& options)
    {
        measureRows({&rows, 1}, options, *this, stop.get_token());
    }
    std::size_t count(Status status) const
    {
        return std::ranges::count(added, status, [](const Result& result) { return result.measurement.status; });
    }
    std::size_t reused() const { return std::ranges::count(added, true, &Result::reused); }

    std::vector<SharedRun> records;
    std::vector<Result> added;
    QString warnings;
    RunProgress progress;
    std::function<void(const Result&)> onResult;
    std::stop_source stop;
};

inline Outcome measure(const std::filesystem::path& spec, const RunOptions& options)
{
    Outcome outcome;
    outcome.measure(rowsOf(spec), options);
    return outcome;
}

} // namespace ks::test
