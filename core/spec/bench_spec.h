#pragma once

#include "core/base/element_type.h"
#include "core/expr/expression.h"

#include <array>
#include <filesystem>

namespace ks {

enum class ArgumentKind { In, Out, InOut, Scratch, Scalar, LengthOf, Trace };

/// One of [[bench.args]]. Paths are absolute, or empty where the spec gives none.
struct ArgumentSpec {
    ArgumentKind kind = ArgumentKind::Scalar;
    ElementType type = ElementType::U64;
    std::string name; ///< Optional; for messages.
    std::optional<Expression> length;
    std::optional<Expression> value;
    std::optional<Expression> fill;
    std::optional<Expression> modulo;
    /// An element's first and expected values, from its index `i` and the constants. Checked when a job is made.
    std::optional<Expression> generate;
    std::optional<Expression> expectGenerated;
    std::size_t lengthOf = 0;
    std::filesystem::path file;
    std::filesystem::path expect;
    std::string symbol;
    SourceLocation where;

    bool isBuffer() const { return kind != ArgumentKind::Scalar && kind != ArgumentKind::LengthOf; }
};

/// x, y and z; an axis that the spec leaves out is empty.
using AxisExpressions = std::array<std::optional<Expression>, 3>;

struct LaunchSpec {
    std::string entry; ///< May hold {name} placeholders.
    AxisExpressions grid;
    AxisExpressions block;
    AxisExpressions cluster;
    std::optional<Expression> sharedBytes;
    /// Indices into the bench's arguments; all of them where absent.
    std::optional<std::vector<std::size_t>> arguments;
    SourceLocation where;
};

struct BenchSpec {
    LaunchSpec launch;
    std::vector<LaunchSpec> then;
    std::vector<ArgumentSpec> arguments;
    std::optional<Expression> flops;
    std::optional<Expression> bytes;
    std::optional<Expression> warmup;
    std::optional<Expression> repeats;
};

struct ReferenceSpec {
    /// Absent where [reference] only gives tolerances.
    std::optional<LaunchSpec> launch;
    /// Empty where the reference is in the kernel's own source.
    std::vector<std::filesystem::path> sources;
    std::optional<double> relativeTolerance;
    std::optional<double> absoluteTolerance;
};

} // namespace ks
