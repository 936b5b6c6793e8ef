#pragma once

#include "app/gui/plots/chart.h"
#include "core/results/analysis.h"
#include "core/space/column.h"

namespace ks::gui {

/// Something that results can be plotted by and brushed along: a dimension, a measured figure or a column.
struct Quantity {
    Axis axis;
    /// For a dimension, the place of its value among the axis' categories. Called from any thread.
    std::function<std::optional<double>(const Result&)> valueOf;
    /// As a filter writes it; empty for a dimension, and where the user's names shadow it.
    std::string expression;
    std::optional<std::size_t> dimension;
    /// For each category, the position of its value in the dimension.
    std::vector<std::uint32_t> positions;
};

/// Over the values that were measured, in ascending order.
Quantity dimensionQuantity(const KernelSpec& spec, const DimensionEffect& effect);
Quantity timeQuantity(const KernelSpec& spec);
Quantity teraflopsQuantity(const KernelSpec& spec);
Quantity gigabytesQuantity(const KernelSpec& spec);
Quantity intensityQuantity(const KernelSpec& spec);
/// Shows a numeric column of `columnSpec` for results of `runSpec`.
Quantity columnQuantity(const Column& column, std::shared_ptr<const KernelSpec> columnSpec,
                        std::shared_ptr<const KernelSpec> runSpec);

/// Both ends belong to it.
struct Range {
    Quantity quantity;
    double from = 0;
    double to = 0;
};

struct Brushed {
    std::vector<Config> configs;
    /// A filter that keeps the same results; empty where none can be written.
    std::string condition;
};

/// The results that lie in every range.
Brushed applyBrush(const RunRecord& run, std::span<const Range> ranges);

} // namespace ks::gui
