#pragma once

#include <QMenu>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Copies the current config as text, `-D` flags or JSON, or its ID.
class CopyMenu : public QMenu {
    Q_OBJECT

public:
    CopyMenu(const Workspace& workspace, QWidget* parent);

signals:
    void failed(const QString& message);
};

} // namespace ks::gui
