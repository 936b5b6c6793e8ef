#include "core/tile/tile_space.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/tile/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace ks {
namespace {

std::uint64_t fitting(const Count& count, std::string_view what)
{
    if (count > INT64_MAX)
        throw Error(fmt::format("{} is {}, more than 64-bit indices can count", what, groupDigits(count)));
    return count.clamped();
}

TileAxis parseAxis(const std::string& text)
{
    const std::vector<std::string> sides = splitAt(text, '=');
    if (sides.size() != 2)
        throw Error(fmt::format("'{}' should be an axis and a size, as in k=16", text));
    if (sides[1] == "?")
        return {sides[0]};
    const auto extent = Count::parse(sides[1]);
    if (!extent)
        throw Error(fmt::format("the size of '{}' should be a whole number from 0, not '{}'", sides[0], sides[1]));
    return {sides[0], fitting(*extent, "the size of " + sides[0])};
}

/// The parts' axes in order of first appearance, with `combine(name, a, b)` settling an axis that two of them have.
TileSpace unite(std::span<const TileSpace> parts, const auto& combine)
{
    std::vector<TileAxis> axes;
    for (const TileSpace& part : parts) {
        for (const TileAxis& axis : part.axes()) {
            if (const auto known = std::ranges::find(axes, axis.name, &TileAxis::name); known != axes.end())
                known->extent = combine(axis.name, known->extent, axis.extent);
            else
                axes.push_back(axis);
        }
    }
    return TileSpace(std::move(axes));
}

} // namespace

TileSpace::TileSpace(std::vector<TileAxis> axes) : m_axes(std::move(axes))
{
    for (const TileAxis& axis : m_axes) {
        if (!isIdentifier(axis.name))
            throw Error(fmt::format("the axis name '{}' is not an identifier", axis.name));
        if (&axisNamed(axis.name) != &axis)
            throw Error(fmt::format("the axis '{}' is named twice", axis.name));
    }
}

TileSpace TileSpace::parse(std::string_view text)
{
    std::vector<TileAxis> axes;
    std::ranges::transform(splitAt(text, ','), std::back_inserter(axes), parseAxis);
    return TileSpace(std::move(axes));
}

std::string TileSpace::text() const
{
    std::vector<std::string> parts(m_axes.size());
    std::ranges::transform(m_axes, parts.begin(), [](const TileAxis& axis) {
        return axis.name + "=" + (axis.extent ? std::to_string(*axis.extent) : "?");
    });
    return fmt::to_string(fmt::join(parts, ","));
}

AxisNames TileSpace::names() const
{
    AxisNames all(m_axes.size());
    std::ranges::transform(m_axes, all.begin(), &TileAxis::name);
    return all;
}

const TileAxis& TileSpace::axisNamed(std::string_view name) const
{
    const auto found = std::ranges::find(m_axes, name, &TileAxis::name);
    if (found == m_axes.end())
        throw Error(fmt::format("'{}' is not an axis of {}", name, text()));
    return *found;
}

bool TileSpace::contains(std::string_view axis) const
{
    return std::ranges::count(m_axes, axis, &TileAxis::name) > 0;
}

bool TileSpace::isDynamic(std::string_view axis) const
{
    return !axisNamed(axis).extent;
}

bool TileSpace::isStatic() const
{
    return std::ranges::count(m_axes, TileExtent(), &TileAxis::extent) == 0;
}

std::uint64_t TileSpace::extent(std::string_view axis) const
{
    if (isDynamic(axis))
        throw Error(fmt::format("the axis '{}' of {} is dynamic, and its extent is needed here", axis, text()));
    return *axisNamed(axis).extent;
}

std::uint64_t TileSpace::cells() const
{
    Count product = 1;
    for (const TileAxis& axis : m_axes)
        product *= extent(axis.name);
    return fitting(product, "the number of cells in " + text());
}

TileSpace TileSpace::subspace(const AxisNames& axes) const
{
    std::vector<TileAxis> kept(axes.size());
    std::ranges::transform(axes, kept.begin(), [this](const std::string& name) { return axisNamed(name); });
    return TileSpace(std::move(kept));
}

TileSpace TileSpace::withDynamic(const AxisNames& axes) const
{
    TileSpace result = *this;
    for (const std::string& name : axes)
        result.m_axes[&axisNamed(name) - m_axes.data()].extent.reset();
    return result;
}

TileSpace TileSpace::leaf(std::span<const TileSpace> levels) const
{
    TileSpace result = *this;
    for (const TileSpace& level : levels) {
        for (const TileAxis& cut : level.axes())
            result.m_axes[&axisNamed(cut.name) - m_axes.data()].extent = level.extent(cut.name);
    }
    return result;
}

bool TileSpace::narrowsTo(const TileSpace& other) const
{
    std::vector<TileAxis> kept = m_axes;
    std::erase_if(kept, [&](const TileAxis& axis) { return axis.extent == 1U && !other.contains(axis.name); });
    return kept == other.m_axes && !m_axes.empty() && other.contains(m_axes.back().name);
}

std::uint64_t TileSpace::tiles(const TileSpace& tile) const
{
    Count product = 1;
    for (const std::string& axis : tile.names()) {
        const std::uint64_t whole = extent(axis);
        const std::uint64_t part = tile.extent(axis);
        if (part == 0 || whole % part != 0)
            throw Error(fmt::format("{} along '{}' does not tile {}", part, axis, whole));
        product *= whole / part;
    }
    return fitting(product, fmt::format("the number of {} in {}", tile.text(), text()));
}

std::uint64_t TileSpace::count(std::string_view axis, std::uint64_t edge, TileExtent runtimeSize) const
{
    if (edge == 0)
        throw Error(fmt::format("the edge along '{}' is 0; it must be at least 1", axis));
    return divideRoundingUp(isDynamic(axis) && runtimeSize ? *runtimeSize : extent(axis), edge);
}

std::uint64_t TileSpace::slicesAlong(std::string_view axis) const
{
    AxisNames others = names();
    std::erase(others, axis);
    return subspace(others).cells();
}

std::uint64_t TileSpace::wholeRun(std::string_view axis, std::uint64_t widest) const
{
    return std::gcd(widest, extent(axis));
}

AxisNames TileSpace::difference(const TileSpace& output) const
{
    AxisNames absent = names();
    std::erase_if(absent, [&output](const std::string& name) { return output.contains(name); });
    return absent;
}

std::uint64_t TileSpace::contractedExtent(const TileSpace& output) const
{
    return subspace(difference(output)).cells();
}

std::uint64_t TileSpace::contractedPerStep(const AxisNames& contracted, std::uint64_t width) const
{
    if (width <= 1 || m_axes.empty() || contracted.empty() || contracted.back() != m_axes.back().name)
        return 1;
    return m_axes.back().extent.value_or(0) % width == 0 ? width : 1;
}

TileSpace merge(std::span<const TileSpace> parts)
{
    return unite(parts, [](const std::string& axis, TileExtent a, TileExtent b) -> TileExtent {
        if (a == 1U || b == 1U)
            return a == 1U ? b : a;
        if (a && b && a != b)
            throw Error(fmt::format("the extents {} and {} along '{}' conflict", *a, *b, axis));
        return a && b ? a : std::nullopt;
    });
}

TileSpace covering(std::span<const TileSpace> parts)
{
    for (const TileSpace& part : parts) {
        for (const std::string& axis : part.names()) {
            if (part.extent(axis) == 0)
                throw Error(fmt::format("the axis '{}' of {} is empty, so nothing covers it", axis, part.text()));
        }
    }
    return unite(parts, [](const std::string& axis, TileExtent a, TileExtent b) {
        return fitting(Count(*a / std::gcd(*a, *b)) * *b, "the step along " + axis);
    });
}

AxisNames contracted(std::span<const TileSpace> operands, const TileSpace& output)
{
    const TileSpace merged = merge(operands);
    AxisNames axes = merged.difference(output);
    std::erase_if(axes, [&](const std::string& axis) {
        const auto lacks = [&axis](const TileSpace& operand) { return !operand.contains(axis); };
        return !merged.isDynamic(axis) && merged.extent(axis) == 1 && std::ranges::any_of(operands, lacks);
    });
    return axes;
}

bool contractionAgrees(const TileSpace& left, const TileSpace& right, const TileSpace& output)
{
    const AxisNames joint = contracted(std::array{left, right}, output);
    const auto listed = [&joint](const TileSpace& operand) {
        AxisNames axes = operand.names();
        std::erase_if(axes, [&joint](const std::string& axis) { return std::ranges::count(joint, axis) == 0; });
        return axes;
    };
    return listed(left) == listed(right);
}

std::vector<std::string> splitAt(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (const auto part : std::views::split(text, separator))
        parts.emplace_back(part.begin(), part.end());
    return parts;
}

} // namespace ks
