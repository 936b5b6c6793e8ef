#include "app/gui/window/help_menu.h"

#include "app/gui/common/actions.h"
#include "core/base/installation.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QMessageBox>
#include <QTextBrowser>
#include <QTextTable>

namespace ks::gui {
namespace {

/// Qt draws Markdown's tables with doubled lines and no padding.
void loosenTables(const QTextBrowser& browser)
{
    for (QTextFrame* frame : browser.document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(browser.palette().mid());
            format.setCellPadding(5);
            format.setBottomMargin(12);
            table->setFormat(format);
        }
    }
}

void showManual(QWidget* window)
{
    auto* browser = new QTextBrowser;
    browser->document()->setDocumentMargin(16);
    QObject::connect(browser, &QTextBrowser::sourceChanged, browser, [browser] { loosenTables(*browser); });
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
