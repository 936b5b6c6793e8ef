#pragma once

#include "core/run/devices.h"
#include "core/workspace/latest_job.h"

#include <QToolButton>

namespace ks {
class Profiler;
}

namespace ks::gui {

/// Names the devices that a run will use, and opens the DeviceDialog. Gives the profiler the remembered choices.
class DeviceButton : public QToolButton {
    Q_OBJECT

public:
    explicit DeviceButton(Profiler& profiler, QWidget* parent = nullptr);

    /// Whether it has yet to learn the names of this machine's devices.
    bool isBusy() const { return m_job.isRunning(); }
    void openDialog();

private:
    QStringList chosenNames() const;
    void refresh();

    Profiler& m_profiler;
    DeviceSurvey m_survey;
    LatestJob m_job;
};

} // namespace ks::gui
