#pragma once

#include "core/results/run_record.h"
#include "core/space/column.h"

namespace ks {

/// Shows a record's results as columns of a spec, whose dimensions may differ from the record's.
/// It copies what it needs, so its columns may be read from any thread while results arrive, and may outlive it.
class ResultColumns {
public:
    explicit ResultColumns(std::shared_ptr<const KernelSpec> spec);

    /// Forgets all results and takes the record's; null leaves none.
    void reset(const RunRecord* record);
    /// Takes the result at `index`, new or measured again, of the record that reset() was given.
    void update(const RunRecord& record, std::size_t index);

    /// Where the record holds the result of this config of the spec.
    std::optional<std::size_t> indexOf(const Config& config) const;

    /// time_ms, speed, status, noise, samples, verified, and tflops and gbps where the spec or a result gives
    /// them, less those that the user's names shadow.
    std::vector<Column> columns() const;

private:
    struct State;
    std::shared_ptr<State> m_state;
};

/// The columns of a record that no longer changes, such as a recording, for its own spec.
std::vector<Column> resultColumns(const RunRecord& record);

} // namespace ks
