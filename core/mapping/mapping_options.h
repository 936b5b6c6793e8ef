#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

using SizeList = std::vector<std::uint64_t>;

/// A block or a grid: one to three values. {8, 1} launches as {8} does, but is another option.
class LaunchSizes {
public:
    /// Keeps every value. Throws Error unless there are one to three.
    explicit LaunchSizes(SizeList values);
    /// Drops trailing ones.
    static LaunchSizes trimmed(SizeList values);

    const SizeList& values() const { return m_values; }
    /// 1 for an axis that is not given.
    std::uint64_t operator[](std::size_t axis) const { return axis < m_values.size() ? m_values[axis] : 1; }

    bool operator==(const LaunchSizes&) const = default;

private:
    SizeList m_values;
};

enum class FusionStrategy { Max, Preserve3Coincident, Min };

const std::vector<std::string>& fusionStrategyNames();
const std::string& nameOf(FusionStrategy strategy);
std::string unknownFusionStrategyMessage(std::string_view name);
FusionStrategy parseFusionStrategy(std::string_view name);

struct SchedulerOptions {
    FusionStrategy fusion = FusionStrategy::Preserve3Coincident;
    bool allowsSkewing = false;
    bool positiveOrthant = true;

    bool operator==(const SchedulerOptions&) const = default;
};

/// The size of a tile along each axis; 0 leaves an axis whole.
struct TileSizes {
    SizeList sizes;
    /// A file may leave the tiling out, which means what an empty one does. It is written back as it came.
    bool isOmitted = false;

    bool operator==(const TileSizes& other) const { return sizes == other.sizes; }
};

/// How Tensor Comprehensions maps a loop nest to a GPU. The builders bear its names, so a chain reads alike in both.
/// Options that are absent differ from any value. The defaults are the naive preset.
struct MappingOptions {
    TileSizes tiling{{32, 32, 32}};
    LaunchSizes block{SizeList{32, 8}};
    LaunchSizes grid{SizeList{256, 256}};
    std::optional<std::uint64_t> unrollLimit = 1;
    bool usesSharedMemory = false;
    bool usesPrivateMemory = false;
    bool unrollsSharedCopies = false;
    std::optional<std::uint64_t> sharedMemoryLimit;
    SchedulerOptions outerSchedule;
    SchedulerOptions intraTileSchedule;
    bool fixesParameters = false;
    bool tilesImperfectNests = false;
    bool matchesLibraryCalls = false;
    // Only the split layout holds these three.
    bool usesReadOnlyCache = false;
    std::optional<std::uint64_t> privatePromotionDepth;
    std::optional<std::uint64_t> sharedPromotionDepth;

    bool operator==(const MappingOptions&) const = default;

    MappingOptions& tile(const SizeList& sizes) { return set(tiling, {sizes}); }
    MappingOptions& tile(std::initializer_list<std::uint64_t> sizes) { return tile(SizeList(sizes)); }
    MappingOptions& tile(std::integral auto... sizes) { return tile({static_cast<std::uint64_t>(sizes)...}); }
    MappingOptions& tile(std::string_view sizes);

    /// Braces keep trailing ones; the other forms drop them.
    MappingOptions& mapToThreads(std::initializer_list<std::uint64_t> sizes) { return set(block, LaunchSizes(sizes)); }
    MappingOptions& mapToThreads(const SizeList& sizes) { return set(block, LaunchSizes::trimmed(sizes)); }
    MappingOptions& mapToThreads(std::uint64_t x, std::uint64_t y = 1, std::uint64_t z = 1);
    MappingOptions& mapToThreads(std::string_view sizes);
    MappingOptions& mapToBlocks(std::initializer_list<std::uint64_t> sizes) { return set(grid, LaunchSizes(sizes)); }
    MappingOptions& mapToBlocks(const SizeList& sizes) { return set(grid, LaunchSizes::trimmed(sizes)); }
    MappingOptions& mapToBlocks(std::uint64_t x, std::uint64_t y = 1, std::uint64_t z = 1);
    MappingOptions& mapToBlocks(std::string_view sizes);

    MappingOptions& unroll(std::uint64_t limit) { return set(unrollLimit, limit); }
    MappingOptions& useSharedMemory(bool on) { return set(usesSharedMemory, on); }
    MappingOptions& usePrivateMemory(bool on) { return set(usesPrivateMemory, on); }
    MappingOptions& unrollCopyShared(bool on) { return set(unrollsSharedCopies, on); }
    MappingOptions& maxSharedMemory(std::uint64_t bytes) { return set(sharedMemoryLimit, bytes); }
    MappingOptions& useReadOnlyCache(bool on) { return set(usesReadOnlyCache, on); }
    MappingOptions& privateDepth(std::uint32_t depth) { return set(privatePromotionDepth, depth); }
    MappingOptions& sharedDepth(std::uint32_t depth) { return set(sharedPromotionDepth, depth); }
    MappingOptions& fixParametersBeforeScheduling(bool on) { return set(fixesParameters, on); }
    MappingOptions& tileImperfectlyNested(bool on) { return set(tilesImperfectNests, on); }
    MappingOptions& matchLibraryCalls(bool on) { return set(matchesLibraryCalls, on); }

    /// A strategy, or its name.
    struct Fusion {
        Fusion(FusionStrategy given) : strategy(given) {}
        template <std::convertible_to<std::string_view> Name>
        Fusion(const Name& name) : strategy(parseFusionStrategy(name))
        {}

        FusionStrategy strategy;
    };

    /// For both schedulers.
    MappingOptions& scheduleFusionStrategy(Fusion fusion);
    MappingOptions& outerScheduleFusionStrategy(Fusion fusion) { return set(outerSchedule.fusion, fusion.strategy); }
    MappingOptions& outerScheduleAllowSkewing(bool on) { return set(outerSchedule.allowsSkewing, on); }
    MappingOptions& outerSchedulePositiveOrthant(bool on) { return set(outerSchedule.positiveOrthant, on); }
    MappingOptions& intraTileScheduleFusionStrategy(Fusion fusion);
    MappingOptions& intraTileScheduleAllowSkewing(bool on) { return set(intraTileSchedule.allowsSkewing, on); }
    MappingOptions& intraTileSchedulePositiveOrthant(bool on) { return set(intraTileSchedule.positiveOrthant, on); }

private:
    template <typename Option>
    MappingOptions& set(Option& option, std::type_identity_t<Option> value)
    {
        option = std::move(value);
        return *this;
    }
};

struct MappingPreset {
    std::string name;
    MappingOptions options;
};

/// naive, single-thread, pointwise, mlp, convolution and group-convolution.
const std::vector<MappingPreset>& mappingPresets();

/// Reads "32, 8" or "1000x512". Empty text is an empty list.
SizeList parseSizes(std::string_view text);
/// "32, 8"
std::string sizesText(const SizeList& sizes);

} // namespace ks
