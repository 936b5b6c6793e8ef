#pragma once

#include "core/workspace/latest_job.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QTreeView;

namespace ks {
class Profiler;
}

namespace ks::gui {

class Banner;
class DeviceListModel;

/// Edits the profiler's devices and how it measures, and remembers them. It contacts another machine only on Check.
class DeviceDialog : public QDialog {
    Q_OBJECT

public:
    explicit DeviceDialog(Profiler& profiler, QWidget* parent = nullptr);

    void accept() override;

private:
    QWidget* makeDeviceGroup();
    QWidget* makeMeasuringGroup();
    void surveyThisMachine();
    /// False where the address is malformed.
    bool addTypedAddress();
    void checkCurrent();
    void enableButtons();

    Profiler& m_profiler;
    DeviceListModel* m_model;
    QTreeView* m_list;
    QLabel* m_notes;
    QLineEdit* m_address;
    QPushButton* m_add;
    QPushButton* m_check;
    QPushButton* m_remove;
    Banner* m_problem;
    QDoubleSpinBox* m_timeout;
    QComboBox* m_cache;
    QComboBox* m_reuse;
    QCheckBox* m_sweepSizes;
    LatestJob m_survey;
    LatestJob m_checking;
    QString m_checked;
};

} // namespace ks::gui
