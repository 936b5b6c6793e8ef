#pragma once

#include "core/run/run_options.h"

#include <QDialog>

class QRadioButton;
class QSpinBox;

namespace ks::gui {

/// Asks for the budget and seed of a guided search, and remembers them.
class FindBestDialog : public QDialog {
    Q_OBJECT

public:
    /// `rows` is the number of configs to search among.
    FindBestDialog(RunOptions base, const Count& rows, QWidget* parent = nullptr);

    /// The base options, with the guided strategy, the budget and the seed.
    RunOptions options() const;
    void accept() override;

private:
    RunOptions m_base;
    QRadioButton* m_byConfigs;
    QRadioButton* m_byTime;
    QSpinBox* m_configs;
    QSpinBox* m_minutes;
    QSpinBox* m_seed;
};

} // namespace ks::gui
