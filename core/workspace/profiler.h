#pragma once

#include "core/results/run_record.h"
#include "core/run/run_options.h"
#include "core/space/row_source.h"

#include <QObject>

namespace ks {

class Workspace;

/// Measures the workspace's configs, or replays its recording, and supplies the time and status columns.
class Profiler : public QObject {
    Q_OBJECT

public:
    explicit Profiler(Workspace& workspace, QObject* parent = nullptr);
    ~Profiler() override;

    const RunOptions& options() const;
    void setOptions(const RunOptions& options);

    /// Does nothing while a run is under way.
    void start(const Rows& rows);
    /// Uses these options for this one run.
    void start(const Rows& rows, const RunOptions& options);
    void stop();
    bool isRunning() const;
    /// The spec that the run under way began with, which may no longer be the open one; null without a run.
    std::shared_ptr<const KernelSpec> runningSpec() const;
    const RunProgress& progress() const;

    /// The open document's rankings, one a device model and problem size. They grow on this object's thread.
    const std::vector<std::shared_ptr<const RunRecord>>& records() const;
    /// The one that the pages and the table's columns show; null when there is none.
    std::shared_ptr<const RunRecord> currentRecord() const;
    void setCurrentRecord(std::size_t index);

    /// Launches the config once, untimed, for the bytes of its trace argument.
    void trace(const Config& config);

signals:
    void optionsChanged();
    void runningChanged(bool running);
    void progressChanged();
    /// The list of records, or which of them is current, changed.
    void recordsChanged();
    /// The current record's result at `index` is new or was measured again.
    void resultChanged(std::size_t index);
    /// Milliseconds, as they come from the device.
    void samplesArrived(const ks::Config& config, const std::vector<float>& samples);
    void traced(const ks::Config& config, const std::string& bytes);
    /// Something that the run went on without, such as a lost worker.
    void warned(const std::string& message);
    /// The run or the trace could not go on.
    void failed(const ks::Error& error);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ks
