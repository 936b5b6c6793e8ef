#pragma once

#include "core/space/config.h"
#include "core/workspace/latest_job.h"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QScrollArea;

namespace ks {
class Workspace;
}

namespace ks::gui {

class Banner;

/// Answers "why is my config missing?" for a config that is pasted as text or put together value by value.
class WhyDialog : public QDialog {
    Q_OBJECT

public:
    explicit WhyDialog(Workspace& workspace, QWidget* parent = nullptr);

private:
    struct Answer;

    void buildChoosers();
    void readText();
    void ask(const Config& config);
    void showAnswer(const Answer& answer);
    void goToNearest(int row);

    Workspace& m_workspace;
    QLineEdit* m_text;
    QScrollArea* m_choosers;
    Banner* m_verdict;
    QListWidget* m_broken;
    QListWidget* m_nearest;
    Config m_config;
    std::vector<Config> m_nearestConfigs;
    LatestJob m_asking;
};

} // namespace ks::gui
