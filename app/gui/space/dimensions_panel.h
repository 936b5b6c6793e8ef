#pragma once

#include <QTreeView>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// The tree of dimensions and values. Branches stay open or closed across a reload.
class DimensionsPanel : public QTreeView {
    Q_OBJECT

public:
    explicit DimensionsPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void restoreBranches();

    QHash<QString, bool> m_openedByUser;
};

} // namespace ks::gui
