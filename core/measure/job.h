#pragma once

#include "core/base/element_type.h"
#include "core/measure/blob.h"

#include <array>
#include <cstdint>
#include <variant>

namespace ks {

enum class Language { Cuda, Ptx, OpenCl };

/// An #include that names another file of the unit. Any other is taken to name one of the toolkit's headers.
struct Include {
    int line = 0;         ///< Of the directive, from 1.
    std::size_t file = 0; ///< In CompileUnit::files.
};

struct SourceFile {
    std::string name; ///< As compiler messages should show it.
    Blob text;
    std::vector<Include> includes;
};

struct Macro {
    std::string name;
    std::string value;
    /// False where the source has an #undef of it, as writing it out again after a header would undo that.
    bool isHiddenFromHeaders = true;
};

/// All that a compiler reads, apart from the toolkit.
struct CompileUnit {
    Language language = Language::Cuda;
    std::vector<SourceFile> files; ///< The source, then every header that it reaches, the device header too.
    std::vector<Macro> macros;
    std::vector<std::string> options;
    std::vector<std::string> entries;         ///< Kernels, as the language writes them: "gemm<64, 32>".
    std::vector<std::string> symbols;         ///< Device variables that buffers are copied to.
    std::string capability;                   ///< The least that it needs: "8.0", exactly "9.0a", or empty.
    std::vector<std::string> searchedFolders; ///< Listed when a header is missing. No part of any key.
};

using Number = std::variant<std::int64_t, double>;

enum class BufferRole {
    In,
    Out,     ///< Poisoned before the checked launch or, given a `fill`, reset before every launch.
    InOut,   ///< Restored before every launch.
    Scratch, ///< Zeroed before every launch and never checked.
    Trace,   ///< A null pointer, except in a traced launch, where it starts as `data` followed by zeros.
};

/// Starts as `data`, else as `fill`, else as random values drawn from `seed`.
struct Buffer {
    std::string name; ///< For messages: "C" or "argument 2".
    BufferRole role = BufferRole::In;
    ElementType type = ElementType::F32;
    std::uint64_t length = 0;
    Blob data; ///< Bare little-endian elements of `type`, as is `expected`.
    std::optional<Number> fill;
    std::uint64_t seed = 0;
    std::uint64_t modulo = 0; ///< Random integers lie below it; 0 for the default.
    Blob expected;            ///< Stands in for the reference's output.
    std::string symbol;       ///< The device variable that takes its place; no launch then passes it.

    std::uint64_t bytes() const { return length * sizeOf(type); }
    /// Whether it has no starting value, so that each element should be written.
    bool isPoisoned() const { return role == BufferRole::Out && !fill && !data; }
    bool isOutput() const { return role == BufferRole::Out || role == BufferRole::InOut; }
};

struct Scalar {
    ElementType type = ElementType::I32;
    Number value;
};

struct BufferIndex {
    std::size_t index = 0; ///< In Job::buffers.
};

using Argument = std::variant<Scalar, BufferIndex>;
using Dim3 = std::array<std::uint64_t, 3>;

struct Launch {
    std::string entry;  ///< One of the unit's.
    Dim3 grid{1, 1, 1}; ///< In cubes, on either back end.
    Dim3 block{1, 1, 1};
    Dim3 cluster{1, 1, 1};
    std::uint64_t sharedBytes = 0; ///< Dynamic. An OpenCL kernel takes it as a __local pointer parameter.
    std::vector<Argument> arguments;
};

/// Code, and the launches of it that are timed as one.
struct Program {
    CompileUnit unit;
    std::vector<Launch> launches;
};

/// What is absent follows from the element type and the reference's RMS.
struct Tolerances {
    std::optional<double> relative;
    std::optional<double> absolute;
};

struct Sampling {
    bool coldCache = true;
    std::optional<std::uint64_t> warmup;  ///< Adaptive where absent.
    std::optional<std::uint64_t> repeats; ///< Adaptive where absent; where given, nothing stops early.
};

/// One config, resolved: a worker needs nothing else to check and time it.
struct Job {
    Program kernel;
    /// Runs once for all jobs that have it and `buffers` in common.
    std::optional<Program> reference;
    std::vector<Buffer> buffers;
    Tolerances tolerances;
    Sampling sampling;
    /// Where given, stands for `reference` in deciding whether it has run already. No part of any key.
    std::string referenceKey;
    /// A macro that differs between configs and that the reference's code reaches, if any. The reference may then share
    /// the config's faults: a match verifies nothing, and its failure is the config's.
    std::string sharedMacro;
};

/// Bytes that are equal exactly when the values are, to hash into keys. A Blob appears as its hash.
std::string canonicalBytes(const CompileUnit& unit);
std::string canonicalBytes(const std::vector<Launch>& launches);
std::string canonicalBytes(const Buffer& buffer);
std::string canonicalBytes(const Job& job);

} // namespace ks
