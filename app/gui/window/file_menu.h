#pragma once

#include "core/base/error.h"

#include <QMenu>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Opens, starts and reloads files.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workspace& workspace, QWidget* parent);

    /// Keeps the target that the user has chosen.
    void openFile(const QString& path);
    QAction* openAction() const { return m_open; }
    QAction* newAction() const { return m_new; }

signals:
    void failed(const ks::Error& error);

private:
    QString startFolder() const;
    void askForFile();
    void startFromKernel();

    Workspace& m_workspace;
    QAction* m_open = nullptr;
    QAction* m_new = nullptr;
};

} // namespace ks::gui
