#include "core/results/recording.h"

#include "core/results/formats/gzip.h"
#include "core/results/formats/json_outline.h"
#include "core/results/formats/readers.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

RunRecord readAs(RecordingFormat format, std::string& text, const std::filesystem::path& file)
{
    constexpr std::array readers{readKernelTunerCache, readT4, readKtt, readLaunchbound, readRunFile};
    RecordBuilder builder(file);
    readJsonText(text, file,
                 [&](JsonDocument& document) { readers.at(static_cast<std::size_t>(format))(document, builder); });
    return std::move(builder).finish();
}

RunRecord readOpenOrClosedCache(std::string& text, const std::filesystem::path& file)
{
    // Only a parse tells the two apart quickly: an entry that ends in an object looks like the end of the file.
    try {
        return readAs(RecordingFormat::KernelTuner, text, file);
    } catch (const Error&) {
        const auto end = wholeEntriesEnd(text);
        if (!end)
            throw;
        text.replace(*end, text.npos, "}}");
        return readAs(RecordingFormat::KernelTuner, text, file);
    }
}

} // namespace

std::optional<RunRecord> readRecording(const std::filesystem::path& file)
{
    return parseRecording(readFile(file, maxRecordingBytes), file);
}

std::optional<RunRecord> parseRecording(std::string bytes, const std::filesystem::path& file)
{
    try {
        if (isGzip(bytes))
            bytes = gunzip(bytes, maxRecordingBytes, simdjson::SIMDJSON_PADDING);
        if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; bytes.starts_with(byteOrderMark))
            bytes.erase(0, byteOrderMark.size());

        const auto format = formatOf(bytes);
        if (!format)
            return std::nullopt;
        return format == RecordingFormat::KernelTuner ? readOpenOrClosedCache(bytes, file)
                                                      : readAs(*format, bytes, file);
    } catch (const Error& error) {
        throw error.where().file.empty() ? Error(error.cause(), {file}) : error;
    }
}

Rows recordedRows(const RunRecord& record)
{
    std::vector<Config> configs(record.results.size());
    std::ranges::transform(record.results, configs.begin(), &Result::config);
    std::ranges::sort(configs);
    return explicitRows(record.spec, std::move(configs));
}

} // namespace ks
