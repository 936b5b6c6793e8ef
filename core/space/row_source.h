#pragma once

#include "core/base/progress.h"
#include "core/space/config.h"

namespace ks {

class RowSource;
using Rows = std::shared_ptr<const RowSource>;

/// Per dimension and value position, the number of rows that have it.
using ValueCounts = std::vector<std::vector<Count>>;

/// An ordered set of configs: the index, or explicit rows. Immutable and safe to share between threads.
class RowSource {
public:
    virtual ~RowSource() = default;

    virtual const std::shared_ptr<const KernelSpec>& spec() const = 0;
    virtual Count count() const = 0;
    /// Calls `visitor` with each row from `first` on, until it returns false.
    virtual void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const = 0;
    virtual std::optional<Count> rowOf(const Config& config) const = 0;
    virtual ValueCounts valueCounts() const = 0;

    /// The rows for which every filter holds. Filters are bound in the spec's scope.
    virtual Rows filtered(std::span<const Expression> filters, const Progress& progress) const = 0;
    /// The same rows by the dimension's value, and in canonical order where that is equal.
    virtual Rows sortedBy(std::size_t dimension, bool descending) const = 0;

    /// `row` must be below count().
    Config at(const Count& row) const;
};

/// The index of the spec's space under these constraints, in canonical order.
Rows indexRows(std::shared_ptr<const KernelSpec> spec, std::span<const Constraint> constraints,
               const Progress& progress = {});
/// These distinct configs, in this order.
Rows explicitRows(std::shared_ptr<const KernelSpec> spec, std::vector<Config> configs);

} // namespace ks
