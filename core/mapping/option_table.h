#pragma once

#include "core/mapping/mapping_options.h"

#include <variant>

namespace ks {

/// The two generations of the file format.
enum class Layout { Flat, Split };

/// "flat" and "split".
const std::vector<std::string>& layoutNames();
const std::string& nameOf(Layout layout);

/// One of the mapping options, for whatever treats them all alike: editors, differences, spaces and builder chains.
struct Option {
    /// In the order of Place's alternatives.
    enum class Kind { Tiles, Sizes, Integer, Switch, Fusion };
    using Place = std::variant<TileSizes*, LaunchSizes*, std::optional<std::uint64_t>*, bool*, FusionStrategy*>;

    std::string name;
    std::string builder;
    std::string help;
    Place (*placeIn)(MappingOptions& options);
    /// Only the original compiler acts on it, so it means nothing to a kernel that we run.
    bool isExportOnly = false;
    bool isSplitOnly = false;

    Kind kind() const;
    bool existsIn(Layout layout) const { return !isSplitOnly || layout == Layout::Split; }
    /// "32, 8", "true" or "Max"; empty for no tiles and for a number that is absent.
    std::string textIn(MappingOptions options) const;
    /// As textIn(), but "none" where that is empty.
    std::string shownIn(const MappingOptions& options) const;
    /// Reads what either gives. Throws an Error that names the option.
    void setIn(MappingOptions& options, std::string_view text) const;
};

const std::vector<Option>& optionTable();
/// Throws an Error with the nearest name.
const Option& optionNamed(std::string_view name);

struct OptionDifference {
    const Option* option;
    std::string left; ///< As Option::shownIn().
    std::string right;
};

/// Empty exactly when the two are equal.
std::vector<OptionDifference> differences(const MappingOptions& left, const MappingOptions& right);

/// C++ that builds these options in Tensor Comprehensions, starting from its naive preset.
std::string builderChain(const MappingOptions& options, Layout layout);

/// Throws an Error where the layout has no place for an option that is in use.
void checkLayoutHolds(const MappingOptions& options, Layout layout);

} // namespace ks
