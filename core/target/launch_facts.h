#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

/// Something that a target's rules can read about a launch, as an expression over the spec's names.
struct Fact {
    std::string name;
    Expression expression;
    /// False for a default, such as the 1 of an axis that the spec leaves out. A rule that reads only those is idle.
    bool isStated = true;
};

/// What the compiler says of a launch's kernel.
struct KernelResources {
    std::int64_t registers = 0;
    std::int64_t staticSharedBytes = 0;
    std::int64_t stackBytes = 0;
    std::int64_t spillBytes = 0;
    std::int64_t launchBound = 0; ///< 0 for none.
};

std::vector<std::string> factNames();
/// Launch 0 is the main one; those of [[bench.then]] follow.
std::vector<Fact> launchFacts(const KernelSpec& spec, std::size_t launch);
/// Under the names that rules know them by.
std::vector<NamedValue> figuresOf(const KernelResources& resources);

} // namespace ks
