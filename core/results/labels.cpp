#include "core/results/labels.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

std::string deviceLabel(const RunSetup& setup)
{
    return setup.device.empty() ? "an unnamed device" : setup.device;
}

std::string sizeLabel(const RunSetup& setup)
{
    std::vector<std::string> words;
    words.reserve(setup.constants.size());
    for (const auto& [name, value] : setup.constants)
        words.push_back(name + '=' + toText(value));
    std::ranges::sort(words);
    return fmt::to_string(fmt::join(words, " "));
}

std::string runTitle(std::string_view kernel, const RunSetup& setup)
{
    return fmt::format("{} on {}{}{}", kernel, deviceLabel(setup), setup.constants.empty() ? "" : ", ",
                       sizeLabel(setup));
}

std::string methodLabel(const RunSetup& setup)
{
    std::vector<std::string> parts;
    if (!setup.recordedBy.empty())
        parts.push_back(fmt::format("recorded by {} on {}", setup.recordedBy, deviceLabel(setup)));
    if (!setup.timer.empty())
        parts.push_back("timed by " + setup.timer);
    if (!setup.cache.empty())
        parts.push_back(setup.cache + " cache");
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string verificationLabel(const RunSetup& setup, const Measurement& measurement)
{
    if (!setup.recordedBy.empty())
        return "recorded, not verified by Kernelscope";
    return measurement.verified ? "verified" : "unverified";
}

std::string timingLabel(const Timing& timing)
{
    if (timing.high <= timing.low)
        return formatMilliseconds(timing.median);
    const double percent = 100 * noiseOf(timing);
    // A wide interval is mostly lopsided, which one figure would hide.
    if (percent >= 20)
        return fmt::format("{} -{:.0f}% +{:.0f}%", formatMilliseconds(timing.median),
                           100 * (1 - timing.low / timing.median), 100 * (timing.high / timing.median - 1));
    return fmt::format("{} ±{:.{}f}%", formatMilliseconds(timing.median), percent, percent < 0.95 ? 2 : 1);
}

double noiseOf(const Timing& timing)
{
    return (timing.high - timing.low) / 2 / timing.median;
}

std::string shortConfigText(const KernelSpec& spec, const Config& config)
{
    std::vector<std::string> words;
    for (std::size_t i = 0; i < config.size(); ++i)
        if (const Dimension& dimension = spec.dimensions[i]; dimension.values.size() > 1)
            words.push_back(dimension.name + '=' + toText(dimension.values[config[i]]));
    return words.empty() ? configText(spec, config) : fmt::to_string(fmt::join(words, " "));
}

std::string notesLabel(const Result& result)
{
    std::vector<std::string> notes;
    if (result.measurement.throttled)
        notes.emplace_back("throttled");
    if (result.measurement.stoppedEarly)
        notes.emplace_back("stopped early");
    if (!result.sameAs.empty())
        notes.push_back("same binary as " + result.sameAs);
    return fmt::to_string(fmt::join(notes, ", "));
}

std::string gainLabel(const Gain& gain)
{
    const std::string baseline = fmt::format("{} ({})", gain.pinned ? "the pinned config" : "the reference kernel",
                                             formatMilliseconds(gain.baseline.median));
    if (gain.isTie)
        return "Tied with " + baseline;
    if (gain.speedup < 1)
        return fmt::format("Takes {:.2f}× as long as {}", 1 / gain.speedup, baseline);
    return fmt::format("{:.2f}× as fast as {}", gain.speedup, baseline);
}

std::vector<std::pair<std::string, std::string>> setupFacts(const RunSetup& setup)
{
    constexpr std::size_t hashDigitsShown = 12;
    return {{"Device", setup.device},
            {"Problem size", sizeLabel(setup)},
            {"Source version", setup.sourceHash.substr(0, hashDigitsShown)},
            {"Back end", setup.backEnd},
            {"Driver", setup.driver},
            {"Compiler", setup.compiler},
            {"Timer", setup.timer},
            {"Cache", setup.cache},
            {"Recorded by", setup.recordedBy}};
}

} // namespace ks
