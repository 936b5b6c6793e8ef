#pragma once

#include "core/results/run_record.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace ks {
class Profiler;
}

namespace ks::gui {

/// Names a run and how it was measured. Where there are several to show, it lets the user choose.
class RunHeader : public QWidget {
    Q_OBJECT

public:
    explicit RunHeader(Profiler& profiler, QWidget* parent = nullptr);

    /// The profiler's current record, another run, or null.
    void showRun(const SharedRun& run);

signals:
    /// The user chose one of the profiler's records, which is now its current one.
    void recordChosen();

private:
    Profiler& m_profiler;
    QLabel* m_title;
    QComboBox* m_chooser;
    QLabel* m_method;
    QStringList m_choices;
};

} // namespace ks::gui
