#pragma once

#include <QWidget>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// One of the Space page's ways to show the rows. It follows the workspace only while it is on show.
class SpaceView : public QWidget {
    Q_OBJECT

public:
    explicit SpaceView(Workspace& workspace);

protected:
    virtual void showRows() = 0;
    void showEvent(QShowEvent* event) override;
    Workspace& workspace() const { return m_workspace; }

private:
    Workspace& m_workspace;
};

} // namespace ks::gui
