#include "app/gui/hardware/listing_window.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"

#include <QFontDatabase>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QVBoxLayout>

namespace ks::gui {
namespace {

/// Unrolled PTX can be so long that laying it out would stall the window.
constexpr std::size_t maxShownBytes = 2 << 20;

QString shownText(std::string_view text)
{
    if (text.size() <= maxShownBytes)
        return qs(text);
    return qs(text.substr(0, maxShownBytes)) + ListingWindow::tr("\n… cut here; kscope compile --show prints it all");
}

} // namespace

ListingWindow::ListingWindow(QWidget* parent)
    : QDialog(parent), m_heading(paragraph(Voice::Body)), m_tabs(new QTabWidget), m_search(new QLineEdit)
{
    setWindowTitle(tr("Compiler"));
    resize(860, 600);
    for (const QString& title : {tr("&Input"), tr("&Log"), tr("&PTX")}) {
        auto* view = new QPlainTextEdit;
        view->setReadOnly(true);
        view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        view->setLineWrapMode(QPlainTextEdit::NoWrap);
        view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        m_tabs->addTab(view, title);
    }
    m_search->setPlaceholderText(tr("Find (Ctrl+F), then Enter for the next"));
    connect(m_search, &QLineEdit::returnPressed, this, &ListingWindow::findNext);
    addCommand(this, tr("Find"), QKeySequence::Find, [this] { m_search->setFocus(Qt::ShortcutFocusReason); });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_heading);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_search);
}

void ListingWindow::showPart(Part part)
{
    m_tabs->setCurrentWidget(viewOf(part));
}

void ListingWindow::showListing(const QString& heading, const Compiled& compiled)
{
    m_heading->setText(heading);
    viewOf(Part::Input)->setPlainText(shownText(compiled.input));
    viewOf(Part::Log)->setPlainText(shownText(compiled.log.empty() ? compiled.failure : compiled.log));
    viewOf(Part::Ptx)->setPlainText(shownText(compiled.ptx));
    viewOf(Part::Ptx)->setPlaceholderText(compiled.failure.empty() ? "" : tr("The compile failed; the log says why."));
}

QPlainTextEdit* ListingWindow::viewOf(Part part) const
{
    return static_cast<QPlainTextEdit*>(m_tabs->widget(static_cast<int>(part)));
}

void ListingWindow::findNext()
{
    QPlainTextEdit* view = viewOf(static_cast<Part>(m_tabs->currentIndex()));
    if (!view->find(m_search->text())) {
        view->moveCursor(QTextCursor::Start);
        view->find(m_search->text());
    }
}

} // namespace ks::gui
