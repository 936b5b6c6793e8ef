#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ks {

/// Absent where it is dynamic: known only at run time.
using TileExtent = std::optional<std::uint64_t>;
using AxisNames = std::vector<std::string>;

struct TileAxis {
    std::string name;
    TileExtent extent;

    bool operator==(const TileAxis&) const = default;
};

/// An ordered list of named axes. That shape is its whole identity: run-time sizes are passed where they are needed.
/// An operation that has no answer throws an Error that names the axis and the numbers.
class TileSpace {
public:
    TileSpace() = default;
    explicit TileSpace(std::vector<TileAxis> axes);

    /// Reads and writes "k=16,n=?".
    static TileSpace parse(std::string_view text);
    std::string text() const;

    const std::vector<TileAxis>& axes() const { return m_axes; }
    AxisNames names() const;
    bool contains(std::string_view axis) const;
    bool isDynamic(std::string_view axis) const;
    bool isStatic() const;
    std::uint64_t extent(std::string_view axis) const;
    std::uint64_t cells() const;

    /// These axes, in this order.
    TileSpace subspace(const AxisNames& axes) const;
    TileSpace withDynamic(const AxisNames& axes) const;
    TileSpace allDynamic() const { return withDynamic(names()); }
    /// What is left once each level in turn has cut the axes that it names to its edges.
    TileSpace leaf(std::span<const TileSpace> levels) const;
    /// Whether `other` is this space less some axes of extent 1, none of them the last.
    bool narrowsTo(const TileSpace& other) const;

    /// How many `tile`s fill this space exactly. One serves every position along an axis that it lacks.
    std::uint64_t tiles(const TileSpace& tile) const;
    /// How many tiles of `edge` reach across an axis. A dynamic one needs its run-time size.
    std::uint64_t count(std::string_view axis, std::uint64_t edge, TileExtent runtimeSize = {}) const;
    /// One for each position along the other axes.
    std::uint64_t slicesAlong(std::string_view axis) const;
    /// The widest run that divides both `widest` and the axis.
    std::uint64_t wholeRun(std::string_view axis, std::uint64_t widest) const;

    /// The axes that `output` lacks.
    AxisNames difference(const TileSpace& output) const;
    /// The depth of this operand's contraction: the product of those axes.
    std::uint64_t contractedExtent(const TileSpace& output) const;
    /// How many contracted values one step takes from a line of `width` along the last axis.
    std::uint64_t contractedPerStep(const AxisNames& contracted, std::uint64_t width) const;

    bool operator==(const TileSpace&) const = default;

private:
    const TileAxis& axisNamed(std::string_view name) const;

    std::vector<TileAxis> m_axes;
};

/// Every axis of the parts, in order of first appearance. An extent of 1 yields to any other, then a dynamic one wins.
TileSpace merge(std::span<const TileSpace> parts);
/// The smallest space that each part tiles evenly.
TileSpace covering(std::span<const TileSpace> parts);
/// The operands' axes that `output` lacks, but for those of extent 1 that some operand lacks too.
AxisNames contracted(std::span<const TileSpace> operands, const TileSpace& output);
/// Whether the operands list their contracted axes in one order.
bool contractionAgrees(const TileSpace& left, const TileSpace& right, const TileSpace& output);

std::vector<std::string> splitAt(std::string_view text, char separator);

} // namespace ks
