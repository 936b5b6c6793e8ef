#pragma once

#include "core/base/count.h"
#include "core/base/files.h"
#include "core/expr/scope.h"
#include "core/spec/bench_spec.h"
#include "core/spec/tiling_spec.h"

namespace ks {

constexpr std::uintmax_t maxSpecBytes = 16 * mebibyte;
constexpr std::size_t maxDimensions = 256;
constexpr std::size_t maxValuesPerDimension = 1'000'000;

/// Readers call these before they build what a limit forbids.
void checkDimensionCount(std::size_t count, const SourceLocation& where);
void checkValueCount(std::string_view dimension, const Count& count, const SourceLocation& where);

enum class Role { Launch, Spec };

Role defaultRole(std::string_view dimension);

struct Dimension {
    std::string name;
    std::vector<Value> values;
    Role role = Role::Spec;
    bool macro = true;
    bool isExportOnly = false; ///< A mapping option that no kernel here acts on.
    SourceLocation where;

    /// What it changes: "changes only the launch".
    std::string_view effect() const;
};

struct Constraint {
    Expression expression;
    std::string rule; ///< The hardware rule that it comes from; empty for the spec's own.
};

/// One of [[rules]]: applies a target's rule to expressions of this spec.
struct RuleUse {
    std::string rule;
    std::string label;
    std::vector<NamedExpression> inputs;
    SourceLocation where;
};

/// [mapping]: takes block, grid and macros from a file of mapping options.
struct MappingUse {
    std::filesystem::path options;
    std::vector<Expression> extents;
    std::vector<std::string> sweep; ///< The options that become dimensions.
    SourceLocation where;
};

/// Where a spec came from, which decides its launch conventions and what it can do.
enum class SpecOrigin { Toml, T1, Recording };

/// Everything that describes a kernel and its space. Paths are absolute. Readers fill it and call finishSpec().
struct KernelSpec {
    SpecOrigin origin = SpecOrigin::Toml;
    std::filesystem::path file;
    std::string name;
    std::vector<std::filesystem::path> sources; ///< At most one a back end.
    std::string language;                       ///< "cuda" or "opencl"; empty where the sources' endings tell.
    std::vector<std::string> options;
    std::vector<std::filesystem::path> includeFolders;
    std::string needsCapability; ///< "8.0" or "9.0a"; empty for any.
    std::optional<int> domain;
    std::string known;
    std::string whyNotRunnable; ///< What a T1 file lacks for profiling; it still browses.

    std::vector<NamedValue> constants;
    std::vector<std::vector<NamedValue>> sizes;
    std::vector<Dimension> dimensions; ///< In canonical order once finished.
    std::vector<NamedExpression> derived;
    std::vector<Constraint> constraints;
    std::vector<NamedExpression> defines;

    BenchSpec bench;
    ReferenceSpec reference;
    std::optional<Expression> modelSharedBytes;
    std::optional<TilingSpec> tiling;
    std::vector<LoadSpec> loads;
    std::vector<RuleUse> rules;
    std::optional<MappingUse> mapping;

    /// Dimension i is variable i. Also holds the constants, the derived values and `block_threads`.
    Scope scope;

    std::optional<std::size_t> dimensionIndex(std::string_view dimension) const;
};

/// Sorts the dimensions, builds the scope and checks every name, value and expression. May be called again.
void finishSpec(KernelSpec& spec);

/// A new value for one of the spec's constants, in that constant's type. Any other name or type is an Error.
NamedValue fitConstant(const KernelSpec& spec, NamedValue constant, const SourceLocation& where = {});
/// Replaces these constants. The spec must be finished again.
void replaceConstants(KernelSpec& spec, std::span<const NamedValue> constants);
/// The spec with these constants replaced, finished.
KernelSpec withConstants(KernelSpec spec, std::span<const NamedValue> constants);

/// The main launch's block: from [bench], else the block_x/y/z dimensions, else the tiling's cube, else 1.
std::array<Expression, 3> blockOf(const KernelSpec& spec);
/// Whether [bench] or a dimension states the block, so that it does not follow from the tiling.
bool statesBlock(const KernelSpec& spec);

} // namespace ks
