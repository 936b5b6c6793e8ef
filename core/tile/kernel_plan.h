#pragma once

#include "core/tile/tile_launch.h"

namespace ks {

/// How a kernel's source names the device header.
constexpr std::string_view tileHeaderName = "kernelscope/tile.h";

/// A timed launch passes a trace argument of this size, which the kernel never touches.
constexpr std::uint64_t idleTraceBytes = 8;

enum class Tracing { Off, On };

/// What a config's main launch takes from the spec's [tiling].
struct KernelPlan {
    Grid grid; ///< That of [bench] where it gives one.
    /// Integers named KS_*, which the device header reads. A kernel that does not include it needs none of them.
    std::vector<NamedValue> macros;
    /// The size of the trace argument, which must be zeroed before a traced launch.
    std::uint64_t traceBytes = idleTraceBytes;
};

std::vector<NamedValue> planMacros(const TileLaunch& launch, Tracing tracing);

/// For a spec without [tiling], the plan is one tile a cube of its [bench] grid.
KernelPlan kernelPlan(const KernelSpec& spec, const Config& config, Tracing tracing = Tracing::Off);

/// The main launch's grid over the spec's names, for rules that go through the index.
std::array<Expression, 3> gridOf(const KernelSpec& spec);

} // namespace ks
