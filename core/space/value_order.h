#pragma once

#include "core/space/config.h"

namespace ks {

/// By position, each value's rank in sorted order, from 0 without gaps. Equal values, such as 1 and 1.0, share one.
std::vector<std::uint32_t> valueRanks(const Dimension& dimension, bool descending = false);

/// How far configs are from one: by the dimensions that differ, and then by the ranks between their values.
class Distance {
public:
    Distance(const KernelSpec& spec, const Config& origin);

    std::uint64_t in(std::size_t dimension, std::uint32_t position) const { return m_costs[dimension][position]; }
    std::uint64_t to(const Config& config) const;
    /// Of configs that come nearest first, those that change no more dimensions than the first.
    std::vector<Config> withFewestChanges(std::vector<Config> configs) const;

private:
    std::vector<std::vector<std::uint64_t>> m_costs;
};

} // namespace ks
