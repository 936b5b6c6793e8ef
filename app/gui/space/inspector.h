#pragma once

#include "app/gui/space/config_facts.h"
#include "core/workspace/latest_job.h"

#include <QScrollArea>

class QLabel;
class QPushButton;

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

/// All that is known of the current config.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    /// `compileSection` goes below the facts.
    Inspector(Workspace& workspace, Profiler& profiler, QWidget* compileSection, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showConfig();
    void findMeasurement();
    void render();
    void showLog();

    Workspace& m_workspace;
    Profiler& m_profiler;
    QLabel* m_id;
    QLabel* m_text;
    QPushButton* m_logButton;
    QList<FactGroup> m_facts;
    std::optional<Measurement> m_measurement;
    /// The current config as the profiler's record numbers its values.
    std::optional<Config> m_recordedConfig;
    LatestJob m_gathering;
};

} // namespace ks::gui
