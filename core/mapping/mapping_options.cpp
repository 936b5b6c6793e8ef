#include "core/mapping/mapping_options.h"

#include "core/base/count.h"
#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

LaunchSizes::LaunchSizes(SizeList values) : m_values(std::move(values))
{
    if (m_values.empty() || m_values.size() > 3)
        throw Error(fmt::format("a block or a grid has one to three values, not {}", m_values.size()));
}

LaunchSizes LaunchSizes::trimmed(SizeList values)
{
    LaunchSizes sizes(std::move(values));
    while (sizes.m_values.size() > 1 && sizes.m_values.back() == 1)
        sizes.m_values.pop_back();
    return sizes;
}

const std::vector<std::string>& fusionStrategyNames()
{
    static const std::vector<std::string> names{"Max", "Preserve3Coincident", "Min"};
    return names;
}

const std::string& nameOf(FusionStrategy strategy)
{
    return fusionStrategyNames()[static_cast<std::size_t>(strategy)];
}

std::string unknownFusionStrategyMessage(std::string_view name)
{
    return fmt::format("unknown fusion strategy '{}'; the strategies are {}", name,
                       fmt::join(fusionStrategyNames(), ", "));
}

FusionStrategy parseFusionStrategy(std::string_view name)
{
    const std::vector<std::string>& names = fusionStrategyNames();
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw Error(unknownFusionStrategyMessage(name));
    return static_cast<FusionStrategy>(found - names.begin());
}

MappingOptions& MappingOptions::tile(std::string_view sizes)
{
    return tile(parseSizes(sizes));
}

MappingOptions& MappingOptions::mapToThreads(std::uint64_t x, std::uint64_t y, std::uint64_t z)
{
    return mapToThreads(SizeList{x, y, z});
}

MappingOptions& MappingOptions::mapToThreads(std::string_view sizes)
{
    return mapToThreads(parseSizes(sizes));
}

MappingOptions& MappingOptions::mapToBlocks(std::uint64_t x, std::uint64_t y, std::uint64_t z)
{
    return mapToBlocks(SizeList{x, y, z});
}

MappingOptions& MappingOptions::mapToBlocks(std::string_view sizes)
{
    return mapToBlocks(parseSizes(sizes));
}

MappingOptions& MappingOptions::scheduleFusionStrategy(Fusion fusion)
{
    return outerScheduleFusionStrategy(fusion).intraTileScheduleFusionStrategy(fusion);
}

MappingOptions& MappingOptions::intraTileScheduleFusionStrategy(Fusion fusion)
{
    return set(intraTileSchedule.fusion, fusion.strategy);
}

const std::vector<MappingPreset>& mappingPresets()
{
    static const std::vector<MappingPreset> presets{
        {"naive", MappingOptions()},
        {"single-thread", MappingOptions().tile(1).mapToThreads(1).mapToBlocks(1)},
        {"pointwise", MappingOptions().mapToThreads(32, 4, 4).mapToBlocks(100, 100, 100).unroll(128)},
        {"mlp", MappingOptions().tile(1).mapToThreads(128).mapToBlocks(128).outerScheduleFusionStrategy("Max")},
        {"convolution", MappingOptions().tile(4, 8, 8, 8).mapToThreads(4, 16, 4).mapToBlocks(256, 256, 256)},
        {"group-convolution", MappingOptions().tile(1, 1).mapToThreads(4, 16, 4)},
    };
    return presets;
}

SizeList parseSizes(std::string_view text)
{
    SizeList sizes;
    if (text.find_first_not_of(' ') == text.npos)
        return sizes;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(",x", begin), text.size());
        std::string_view word = text.substr(begin, end - begin);
        word.remove_prefix(std::min(word.find_first_not_of(' '), word.size()));
        word = word.substr(0, word.find_last_not_of(' ') + 1);
        const auto size = Count::parse(word);
        if (!size || !size->fitsUint64())
            throw Error(fmt::format("expected whole numbers with commas between them, not '{}'", text));
        sizes.push_back(size->clamped());
        begin = end + 1;
    }
    return sizes;
}

std::string sizesText(const SizeList& sizes)
{
    return fmt::to_string(fmt::join(sizes, ", "));
}

} // namespace ks
