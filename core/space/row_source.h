#pragma once

#include "core/base/progress.h"
#include "core/space/config.h"

namespace ks {

class RowSource;
using Rows = std::shared_ptr<const RowSource>;

/// Per dimension and value position, the number of rows that have it.
using ValueCounts = std::vector<std::vector<Count>>;

/// The most rows that a query reads one by one, as it must to filter or sort by a column.
constexpr std::uint64_t scanLimit = 5'000'000;

/// An ordered set of configs: the index, or explicit rows. Immutable and safe to share between threads.
/// What is not pure here works by scanning, up to the scan limit; the index overrides it all.
class RowSource : public std::enable_shared_from_this<RowSource> {
public:
    virtual ~RowSource() = default;

    virtual const std::shared_ptr<const KernelSpec>& spec() const = 0;
    virtual Count count() const = 0;
    /// Calls `visitor` with each row from `first` on, until it returns false.
    virtual void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const = 0;
    virtual std::optional<Count> rowOf(const Config& config) const = 0;
    virtual ValueCounts valueCounts() const;

    /// The config numbered `number`, which is below count(), in an order of the source's own. Far faster than at(),
    /// so it is the way to draw random rows.
    virtual Config pick(const Count& number) const;
    /// Far faster than rowOf().
    virtual bool contains(const Config& config) const;
    /// Up to `limit` rows that differ from `config` in the fewest dimensions, those with the closest values first.
    virtual std::vector<Config> nearest(const Config& config, std::size_t limit) const;
    /// One row for each combination that these dimensions take, in the order of the combinations.
    virtual Rows distinctIn(std::span<const std::size_t> dimensions, const Progress& progress) const;
    /// The rows whose value in the dimension is at one of these positions, which ascend.
    virtual Rows withValues(std::size_t dimension, std::span<const std::uint32_t> positions) const;

    /// The rows for which every filter holds. Filters are bound in the spec's scope.
    virtual Rows filtered(std::span<const Expression> filters, const Progress& progress) const;
    /// The same rows by the dimension's value, and in canonical order where that is equal.
    virtual Rows sortedBy(std::size_t dimension, bool descending) const;

    /// `row` must be below count().
    Config at(const Count& row) const;
    /// As visit() from the first row, with progress.
    void visitAll(const Progress& progress, const std::function<bool(const Config&)>& visitor) const;
    /// As visitAll(), but past the scan limit it throws an Error that says `task` needs fewer rows.
    void scan(std::string_view task, const Progress& progress, const std::function<bool(const Config&)>& visitor) const;
};

/// The index of the spec's space under these constraints, in canonical order.
Rows indexRows(std::shared_ptr<const KernelSpec> spec, std::span<const Constraint> constraints,
               const Progress& progress = {});
/// These distinct configs, in this order.
Rows explicitRows(std::shared_ptr<const KernelSpec> spec, std::vector<Config> configs);

} // namespace ks
