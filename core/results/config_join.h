#pragma once

#include "core/results/comparison.h"

#include <map>

namespace ks {

/// Tells which configs of several runs are the same. Names match whatever their order and case, as tuners differ in
/// both. A dimension that some runs lack is ignored if it has one value, and else keeps their configs apart.
class ConfigJoin {
public:
    explicit ConfigJoin(std::span<const SharedRun> runs);

    /// Equal exactly for configs that are the same.
    Config jointConfig(std::size_t run, const Config& config) const;
    /// The dimensions that do not have the same values in every run.
    std::vector<SetupDifference> differences() const;

private:
    /// A joint dimension as one run has it.
    struct Side {
        const Dimension* dimension = nullptr; ///< Null where the run lacks it.
        std::size_t index = 0;
        std::vector<std::uint32_t> jointPositions;
    };

    struct JointDimension {
        std::vector<Side> sides;
        std::map<std::string, std::uint32_t> positionOfText;
    };

    std::map<std::string, JointDimension> m_dimensions;
};

} // namespace ks
