#include "core/mapping/option_dimensions.h"

#include "core/tile/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace ks {
namespace {

using Kind = Option::Kind;

SizeList countingUp(std::uint64_t first, std::uint64_t last)
{
    SizeList numbers(last - first + 1);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

bool isList(const Option& option)
{
    return option.kind() == Kind::Tiles || option.kind() == Kind::Sizes;
}

std::string itemName(const Option& list, std::size_t axis)
{
    return list.kind() == Kind::Tiles ? fmt::format("tile_{}", axis) : fmt::format("{}_{}", list.name, "xyz"[axis]);
}

/// What an axis that a list leaves out reads as.
std::uint64_t fillerOf(const Option& list)
{
    return list.kind() == Kind::Tiles ? 0 : 1;
}

/// What a number that is absent reads as.
std::uint64_t ifAbsent(const Option& number)
{
    return number.name == "unroll" ? 1 : 0;
}

/// Empty for a number that no tuner searches.
SizeList rangeOfNumber(const Option& number, Layout layout)
{
    if (number.name == "unroll")
        return layout == Layout::Flat ? SizeList{1, 2, 4, 8, 16, 32, 64, 128, 256} : SizeList{1, 2, 4, 8, 16, 32};
    if (number.name == "private_depth")
        return countingUp(0, 10);
    return number.name == "shared_depth" ? countingUp(0, 7) : SizeList();
}

bool isSearched(const Option& flag)
{
    return !flag.name.ends_with("skewing") && !flag.name.ends_with("orthant") && flag.name != "tile_imperfectly_nested";
}

class DimensionMaker {
public:
    DimensionMaker(const MappingFile& mapping, const TuningExtents& problem, ListLengths lengths)
        : m_mapping(mapping), m_problem(problem), m_lengths(lengths), m_sizes(tuningSizes(problem.extents))
    {}

    void add(const Option& option)
    {
        const std::string text = option.textIn(m_mapping.options);
        if (isList(option)) {
            addList(option, parseSizes(text));
        } else if (option.kind() == Kind::Integer) {
            const SizeList range = rangeOfNumber(option, m_mapping.layout);
            if (!range.empty() || !text.empty())
                addNumbers(option, option.name, range, text.empty() ? ifAbsent(option) : parseSizes(text).front());
        } else if (option.kind() == Kind::Fusion) {
            const std::vector<std::string>& names = fusionStrategyNames();
            m_made.push_back({&option, {option.name, {names.begin(), names.end()}}, text});
        } else if (isSearched(option)) {
            m_made.push_back({&option, {option.name, {false, true}}, text == "true"});
        }
    }

    std::vector<OptionDimension> take() && { return std::move(m_made); }

private:
    void addList(const Option& option, const SizeList& given)
    {
        const bool isTiling = option.kind() == Kind::Tiles;
        const bool varies = m_lengths == ListLengths::Vary;
        const std::size_t mostTiles = varies ? m_problem.rank + 1 : m_problem.extents.size();
        const std::size_t longest = isTiling ? std::max(given.size(), mostTiles) : 3;
        if (varies)
            addNumbers(option, option.name + "_count", countingUp(1, longest), given.size());

        for (std::size_t axis = 0; axis < longest; ++axis) {
            SizeList range = m_sizes;
            const bool canBeLeftOut = varies && (axis > 0 || given.empty());
            if (canBeLeftOut || (isTiling && varies && m_mapping.layout == Layout::Split))
                range.push_back(fillerOf(option));
            if (!isTiling)
                range.insert(range.end(), given.begin(), given.end());
            addNumbers(option, itemName(option, axis), range, axis < given.size() ? given[axis] : fillerOf(option));
        }
    }

    void addNumbers(const Option& option, const std::string& name, const SizeList& range, std::uint64_t given)
    {
        std::set<std::uint64_t> numbers(range.begin(), range.end());
        numbers.insert(given);
        if (const std::uint64_t largest = *numbers.rbegin(); largest > INT64_MAX)
            throw Error(fmt::format("{}: {} is past 2^63 - 1, the most that a space holds", option.name, largest));

        Dimension dimension{.name = name, .role = option.kind() == Kind::Sizes ? Role::Launch : Role::Spec};
        for (const std::uint64_t number : numbers)
            dimension.values.emplace_back(static_cast<std::int64_t>(number));
        m_made.push_back({&option, std::move(dimension), static_cast<std::int64_t>(given)});
    }

    const MappingFile& m_mapping;
    const TuningExtents& m_problem;
    ListLengths m_lengths;
    SizeList m_sizes;
    std::vector<OptionDimension> m_made;
};

/// The text of a dimension's value, if the spec has that dimension.
using ValueFinder = std::function<std::optional<std::string>(const std::string& dimension)>;

/// Without a dimension for its length, a list grows only as far as its values matter.
std::string listText(const Option& list, const SizeList& given, const ValueFinder& valueOf)
{
    const std::size_t longest = list.kind() == Kind::Tiles ? maxDimensions : 3;
    SizeList sizes;
    std::size_t length = given.size();
    for (std::size_t axis = 0; axis < longest; ++axis) {
        const auto text = valueOf(itemName(list, axis));
        sizes.push_back(text ? parseSizes(*text).at(0) : fillerOf(list));
        if (sizes.back() != fillerOf(list))
            length = std::max(length, axis + 1);
    }
    const auto count = valueOf(list.name + "_count");
    sizes.resize(std::min<std::size_t>(count ? parseSizes(*count).at(0) : length, longest));
    return sizesText(sizes);
}

} // namespace

SizeList tuningSizes(const SizeList& extents)
{
    std::set<std::uint64_t> sizes;
    const auto addFor = [&sizes](std::uint64_t extent) {
        std::uint64_t power = 1;
        for (; power < extent; power *= 2)
            sizes.insert({power, divideRoundingUp(extent, power)});
        sizes.insert(power);
    };
    addFor(256);
    std::ranges::for_each(extents, addFor);
    return {sizes.begin(), sizes.end()};
}

std::vector<OptionDimension> optionDimensions(const MappingFile& mapping, const TuningExtents& problem,
                                              ListLengths lengths)
{
    DimensionMaker maker(mapping, problem, lengths);
    for (const Option& option : optionTable()) {
        if (option.existsIn(mapping.layout))
            maker.add(option);
    }
    std::vector<OptionDimension> all = std::move(maker).take();
    for (OptionDimension& made : all)
        made.dimension.isExportOnly = made.option->isExportOnly;
    return all;
}

MappingOptions withConfig(MappingOptions options, const KernelSpec& spec, const Config& config)
{
    const ValueFinder valueOf = [&](const std::string& name) -> std::optional<std::string> {
        const auto index = spec.dimensionIndex(name);
        return index ? std::optional(toText(spec.dimensions[*index].values[config[*index]])) : std::nullopt;
    };
    for (const Option& option : optionTable()) {
        const std::string given = option.textIn(options);
        const auto text = isList(option) ? listText(option, parseSizes(given), valueOf) : valueOf(option.name);
        const bool staysAbsent =
            option.kind() == Kind::Integer && given.empty() && text == std::to_string(ifAbsent(option));
        if (text && !staysAbsent)
            option.setIn(options, *text);
    }
    return options;
}

} // namespace ks
