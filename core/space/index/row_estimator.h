#pragma once

#include "core/space/index/conditions.h"

#include <random>

namespace ks::index {

/// Estimates how many rows some of the groups have under the conditions that read only them.
///
/// Conditions are far from independent (once `n % a == 0`, `a` is small), so each is tried on a sample of the rows
/// that the others have left, a group at a time.
class RowEstimator {
public:
    static constexpr std::size_t sampleSize = 64;

    /// A row of the last group that was added, with a row of the sample that it was added to.
    struct Draw {
        std::uint16_t earlier = 0;
        std::uint16_t row = 0;
    };

    struct Sample {
        DimensionSet dimensions;
        double rows = 1;
        const Sample* earlier = nullptr;
        std::size_t group = 0;
        std::array<Draw, sampleSize> draws{};
    };

    RowEstimator(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied);

    /// Of no groups.
    const Sample& start() const { return m_start; }
    /// Of the groups of `sample` and one more.
    const Sample& extend(const Sample& sample, std::size_t group);
    /// What the estimates so far have cost, in trials of a build.
    double work() const { return m_work; }

private:
    struct Pool {
        DimensionSet dimensions;
        double rows;
        std::size_t size;
    };

    struct Check {
        DimensionSet dimensions;
        BatchProgram program;
    };

    void drawRows(Sample& sample, std::span<Check* const> checks);
    void applyCheck(Check& check, const Sample& sample, std::vector<Draw>& draws);

    Conditions& m_conditions;
    std::vector<Pool> m_pools;              ///< By group: evenly spaced rows of it.
    std::vector<std::vector<Cell>> m_cells; ///< By dimension, its values in the pool.
    std::vector<Check> m_checks;
    Sample m_start;
    std::unordered_map<DimensionSet, Sample> m_samples;
    double m_work = 0;
    std::minstd_rand m_random;
};

} // namespace ks::index
