#pragma once

#include "core/space/config.h"
#include "core/tile/tile_space.h"
#include "core/tile/tile_text.h"

namespace ks {

struct Load {
    std::string name;
    TileSpace space;
};

/// What one step of a kernel loads and, if it is named, the output that the loads contract to.
struct LoadSet {
    std::vector<Load> operands;
    std::optional<Load> output;
    SourceLocation where;

    bool isStatic() const;
};

/// The spec's [[loads]] for one config.
LoadSet loadsOf(const KernelSpec& spec, const Config& config);
/// Each word is an operand such as "k=16,n=2" or "values:k=16,n=2". The output may be empty.
LoadSet parseLoads(std::span<const std::string> operands, const std::string& output);

struct Cover {
    TileSpace step;
    std::vector<std::uint64_t> counts; ///< The loads of each operand that fill one step.
};

Cover coverOf(const LoadSet& loads);

struct Contraction {
    TileSpace merged;
    AxisNames axes;
    bool ordersAgree = true;
};

/// The set must have an output.
Contraction contractionOf(const LoadSet& loads);
std::vector<LabelledText> describe(const Contraction& contraction);

} // namespace ks
