#include "app/gui/window/help_menu.h"

#include "app/gui/common/actions.h"
#include "core/base/installation.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QMessageBox>
#include <QTextBrowser>

namespace ks::gui {
namespace {

void showManual(QWidget* window)
{
    auto* browser = new QTextBrowser;
    browser->document()->setDocumentMargin(16);
    browser->setSource(QUrl::fromLocalFile((manualFolder() / "index.md").c_str()));
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QMenu::tr("Manual (Alt+Left goes back)"));
    (new QVBoxLayout(dialog))->addWidget(browser);
    dialog->resize(window->size() * 0.95);
    dialog->show();
}

void showAbout(QWidget* window)
{
    const QString text =
        QMenu::tr("Kernelscope %1 explores and profiles GPU kernel spaces.\n\nIts source is under the MIT "
                  "licence. This program links QCustomPlot, so as a whole it is under the GPL, version 3 or later.");
    QMessageBox::about(window, QMenu::tr("About"), text.arg(QApplication::applicationVersion()));
}

} // namespace

QMenu* makeHelpMenu(QWidget* window)
{
    auto* menu = new QMenu(QMenu::tr("&Help"), window);
    addCommand(menu, QMenu::tr("&Manual"), QKeySequence::HelpContents, [window] { showManual(window); });
    addCommand(menu, QMenu::tr("&About"), QMenu::tr("Ctrl+F1"), [window] { showAbout(window); });
    return menu;
}

} // namespace ks::gui
