#pragma once

#include "app/gui/results/quantity.h"
#include "core/space/row_source.h"

namespace ks::gui {

/// A config that keeps its meaning when another run is shown or the spec reloads.
struct ConfigOf {
    std::shared_ptr<const KernelSpec> spec;
    Config config;

    std::optional<Config> in(const KernelSpec& other) const;
};

/// All that the Results page's views share about one run. Immutable; numbers are indices into its results.
struct Findings {
    SharedRun whole;
    SharedRun run; ///< What the filter leaves of `whole`.
    Ranking ranking;
    Answer answer; ///< Its gain names the pinned config by its index in `whole`.
    std::vector<DimensionEffect> effects;
    std::vector<Quantity> dimensions; ///< Beside `effects`.

    bool isFiltered() const { return run != whole; }
};

RunRecord withoutResults(const RunRecord& run);
/// The results that are among `rows`, or all of them without rows.
SharedRun restrictTo(const SharedRun& run, const Rows& rows);
/// `pinned` is the baseline even where `rows` leave it out.
Findings findingsOf(const SharedRun& run, const Rows& rows, const ConfigOf& pinned);

/// Findings with what the user has singled out among them.
struct Focus {
    std::shared_ptr<const Findings> findings; ///< Null while there is no run.
    std::optional<std::size_t> current;
    std::optional<std::size_t> pinned;
    std::vector<bool> selected; ///< Empty when none is.
    std::size_t selectedCount = 0;

    const RunRecord& run() const { return *findings->run; }
    /// Whether the result is drawn in colour: it is selected, or nothing is.
    bool isLit(std::size_t index) const { return selected.empty() || selected[index]; }
};

Focus focusOn(std::shared_ptr<const Findings> findings, const Rows& selection, const ConfigOf& current,
              const ConfigOf& pinned);

} // namespace ks::gui
