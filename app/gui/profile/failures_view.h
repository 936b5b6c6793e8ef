#pragma once

#include "app/gui/profile/run_tally.h"

#include <QSplitter>

class QPlainTextEdit;

namespace ks::gui {

class ValueTableView;

/// A run's failed configs, beside the cause and log of the current one.
class FailuresView : public QSplitter {
    Q_OBJECT

public:
    explicit FailuresView(QWidget* parent = nullptr);

    void showRun(const SharedRun& run, const RunTally& tally);

signals:
    void resultChosen(std::size_t index);

private:
    ValueTableView* m_table;
    QPlainTextEdit* m_log;
    std::vector<std::size_t> m_failed;
    QString m_logText;
};

} // namespace ks::gui
