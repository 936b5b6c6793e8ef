#pragma once

#include "core/workspace/latest_job.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Picks the hardware whose rules apply, and whether configs that break them are hidden or only marked.
/// Its actions() are for a menu.
class TargetChooser : public QWidget {
    Q_OBJECT

public:
    explicit TargetChooser(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Choice {
        std::string name;
        std::string title;
    };

    void findChoices();
    void showRequest();
    void choose(int index);
    void setHiding(bool hides);

    Workspace& m_workspace;
    QComboBox* m_list;
    QCheckBox* m_hideBox;
    QAction* m_hideAction;
    std::vector<Choice> m_choices;
    bool m_hasLooked = false;
    LatestJob m_job;
};

} // namespace ks::gui
