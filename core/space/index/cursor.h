#pragma once

#include "core/space/index/group.h"

namespace ks::index {

/// Walks the product of groups in canonical order, however their dimensions interleave. Every group must have rows.
class Cursor {
public:
    Cursor(const Groups& groups, std::size_t dimensionCount);

    const Config& config() const { return m_config; }
    void seekRow(Count row);
    /// Gives the row's number. The groups must contain the config.
    Count seekConfig(const Config& config);
    /// False after the last row.
    bool advance();

private:
    /// The values that a dimension can take, given those of the earlier dimensions of its group.
    struct Frame {
        std::span<const Edge> edges;
        const Edge* chosen = nullptr;
        const Layer* layer = nullptr;
        const Fork* fork = nullptr;
        std::shared_ptr<const Fork> ownFork;
        const Frame* parent = nullptr; ///< The group's previous dimension.
        std::uint64_t changedAt = 0;
        std::uint64_t openedAt = 0;
    };

    void open(Frame& frame);
    void choose(std::size_t dimension, const Edge* edge);
    /// The rows of the frame's group that agree with its earlier dimensions.
    static const Count& rowsBelow(const Frame& frame);

    std::vector<Frame> m_frames;
    Config m_config;
    Count m_rows;
    std::uint64_t m_step = 1;
};

} // namespace ks::index
