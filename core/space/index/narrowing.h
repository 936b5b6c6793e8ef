#pragma once

#include "core/space/index/budget.h"
#include "core/space/index/conditions.h"

namespace ks::index {

struct Narrowed {
    /// Nothing if no row is left.
    std::optional<Groups> groups;
    /// The formulas that erred on a row that was tried, though that row may be gone.
    std::vector<Formula> suspects;

    Count rows() const { return groups ? rowsOf(*groups) : 0; }
};

/// The rows of `groups` that the formulas keep. Groups that they link become one, and those that they do not read
/// are shared with the result. Throws TooLarge, naming the formulas at fault.
Narrowed narrow(const KernelSpec& spec, Groups groups, std::span<const Formula> formulas, const Progress& progress,
                Keep keep = Keep::NotFalse);

struct Fault {
    Formula formula;
    Config config;
};

/// A row that is left although a formula errs on it.
std::optional<Fault> findFault(const KernelSpec& spec, const Narrowed& narrowed, const Progress& progress);

/// Splits items into the sets that shared dimensions link, each ascending. An item without dimensions is alone.
std::vector<std::vector<std::size_t>> linkedSets(std::span<const DimensionSet> items);

} // namespace ks::index
