#include "core/results/analysis.h"
#include "core/results/export.h"
#include "core/results/recording.h"

#include <sstream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    std::optional<ks::RunRecord> record;
    try {
        record = ks::parseRecording({reinterpret_cast<const char*>(data), size}, "fuzz.json");
    } catch (const ks::Error&) {
        return 0;
    }
    if (record) {
        // Whatever opens must also go through analysis, and out to a run file that opens in turn.
        ks::answerOf(*record);
        ks::dimensionEffects(*record->spec, record->results);
        std::ostringstream runFile;
        ks::exportRun(runFile, *record, ks::ExportFormat::RunFile);
        if (ks::parseRecording(runFile.str(), "fuzz.json").value().results.size() != record->results.size())
            std::abort();
    }
    return 0;
}
