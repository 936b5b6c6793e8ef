#include "app/gui/window/file_menu.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/window/catalog.h"
#include "core/spec/starter_spec.h"
#include "core/workspace/workspace.h"

#include <QDesktopServices>
#include <QFileDialog>

namespace ks::gui {
namespace {

void addCatalog(FileMenu* menu, const QString& title, QList<CatalogEntry> (*entries)())
{
    QMenu* submenu = menu->addMenu(title);
    submenu->setToolTipsVisible(true);
    QObject::connect(submenu, &QMenu::aboutToShow, menu, [menu, submenu, entries] {
        submenu->clear();
        for (const CatalogEntry& entry : entries()) {
            QAction* action =
                submenu->addAction(plainMenuText(entry.title), menu, [menu, entry] { menu->openFile(entry.path); });
            action->setToolTip(plainToolTip(entry.detail));
        }
        if (submenu->isEmpty())
            submenu->addAction(FileMenu::tr("None yet"))->setEnabled(false);
    });
}

} // namespace

FileMenu::FileMenu(Workspace& workspace, QWidget* parent) : QMenu(tr("&File"), parent), m_workspace(workspace)
{
    m_new = addCommand(this, tr("&New from a kernel…"), QKeySequence::New, [this] { startFromKernel(); });
    m_open = addCommand(this, tr("&Open…"), QKeySequence::Open, [this] { askForFile(); });
    addCatalog(this, tr("Open &recent"), recentFiles);
    addCatalog(this, tr("Open an e&xample"), examples);
    addSeparator();
    addCommand(this, tr("Re&load"), tr("Ctrl+R"), [&workspace] { workspace.reload(); });
    QAction* edit = addCommand(this, tr("&Edit the spec"), tr("F4"), [&workspace] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(absolute(workspace.document()->files.front()).c_str()));
    });
    edit->setEnabled(false);
    addSeparator();
    addCommand(this, tr("&Quit"), tr("Ctrl+Q"), [parent] { parent->close(); });

    connect(&workspace, &Workspace::documentChanged, this, [&workspace, edit] {
        edit->setEnabled(!workspace.document()->recording);
        rememberFile(workspace.document()->files.front().c_str());
    });
}

void FileMenu::openFile(const QString& path)
{
    const OpenRequest& before = m_workspace.request();
    m_workspace.open(
        {.path = path.toStdString(), .target = before.target, .targetRemovesRows = before.targetRemovesRows});
}

QString FileMenu::startFolder() const
{
    return m_workspace.document() ? m_workspace.document()->files.front().parent_path().c_str() : "";
}

void FileMenu::askForFile()
{
    const QString kinds =
        tr("Specs, recordings and mapping options (*.toml *.json *.gz *.pbtxt *.textproto *.txtpb *.pb "
           "*.binpb);;All files (*)");
    if (const QString path = QFileDialog::getOpenFileName(parentWidget(), tr("Open"), startFolder(), kinds);
        !path.isEmpty())
        openFile(path);
}

void FileMenu::startFromKernel()
{
    const QString kernel = QFileDialog::getOpenFileName(parentWidget(), tr("Write a starter spec beside this kernel"),
                                                        startFolder(), tr("Kernels (*.cu *.cl)"));
    if (kernel.isEmpty())
        return;
    try {
        openFile(writeStarterSpec({kernel.toStdString()}).c_str());
    } catch (const Error& error) {
        emit failed(error);
    }
}

} // namespace ks::gui
