#pragma once

#include "core/measure/job.h"
#include "core/run/job/file_snapshot.h"
#include "core/space/config.h"

namespace ks {

/// One config's arguments.
struct ResolvedArguments {
    std::vector<Buffer> buffers;
    /// For each of [[bench.args]], what a launch passes; nothing for a buffer that goes to a device variable.
    std::vector<std::optional<Argument>> passed;
};

/// Turns [[bench.args]] into buffers and scalars. Contents from files and generators are made once, for all configs.
class ArgumentResolver {
public:
    /// OpenCL has no device variables, so there a buffer with a `symbol` is passed like any other.
    ArgumentResolver(std::shared_ptr<const KernelSpec> spec, Language language, FileSnapshot& files);

    ResolvedArguments resolve(const ConfigEvaluator& evaluator, std::uint64_t traceBytes) const;
    /// The hashes of the files that it read.
    const std::string& fileHashes() const { return m_fileHashes; }

private:
    struct Contents {
        Blob data;
        Blob expected;
    };

    Blob load(const ArgumentSpec& argument, const std::filesystem::path& path, FileSnapshot& files);
    Buffer buffer(std::size_t index, const ConfigEvaluator& evaluator, std::uint64_t traceBytes) const;

    std::shared_ptr<const KernelSpec> m_spec;
    bool m_hasSymbols;
    std::vector<Contents> m_contents;
    std::string m_fileHashes;
};

/// Evaluates a size or a count. One below `least` is an Error that calls it `what`.
std::uint64_t countAtLeast(std::int64_t least, std::string_view what, const Expression& expression,
                           const ConfigEvaluator& evaluator);

} // namespace ks
