#include "app/gui/window/start_page.h"

#include "app/gui/common/theme.h"
#include "app/gui/window/catalog.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace ks::gui {
namespace {

constexpr int detailRole = Qt::UserRole;
constexpr int pathRole = Qt::UserRole + 1;

/// A title over a muted line of detail.
class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {100, 2 * option.fontMetrics.height() + 16};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const QColor accent = toneColor(Tone::Accent, option.palette);
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))
            painter->fillRect(option.rect, blend(option.palette.color(QPalette::Base), accent, 0.12));
        const QRect area = option.rect.adjusted(12, 7, -12, -7);
        const QString detail = index.data(detailRole).toString();
        const auto elision = detail.startsWith('/') ? Qt::ElideMiddle : Qt::ElideRight;
        painter->save();
        painter->setPen(toneColor(Tone::Muted, option.palette));
        painter->drawText(area, Qt::AlignBottom, option.fontMetrics.elidedText(detail, elision, area.width()));
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(accent);
        painter->drawText(area, Qt::AlignTop, index.data().toString());
        painter->restore();
    }
};

QLabel* heading(const QString& text, double scale)
{
    auto* label = new QLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QLayout* entryColumn(const QString& title, const QList<CatalogEntry>& entries, StartPage* page)
{
    auto* list = new QListWidget;
    list->setAccessibleName(title);
    list->setItemDelegate(new EntryDelegate(list));
    list->setMouseTracking(true);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    for (const CatalogEntry& entry : entries) {
        auto* item = new QListWidgetItem(entry.title, list);
        item->setData(detailRole, entry.detail);
        item->setData(pathRole, entry.path);
    }
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        QObject::connect(list, signal, page,
                         [page](QListWidgetItem* it) { emit page->chosen(it->data(pathRole).toString()); });

    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addWidget(heading(title, 1.1));
    column->addWidget(list);
    return column;
}

QLayout* masthead()
{
    auto* icon = new QLabel;
    icon->setPixmap(QApplication::windowIcon().pixmap(56));
    auto* titles = new QVBoxLayout;
    titles->setSpacing(2);
    titles->addWidget(heading("Kernelscope", 2));
    titles->addWidget(
        new QLabel(StartPage::tr("Browse a kernel's configs, see how they deal tiles to warps, and time them.")));
    auto* row = new QHBoxLayout;
    row->addWidget(icon);
    row->addLayout(titles, 1);
    return row;
}

} // namespace

StartPage::StartPage(const QList<QAction*>& offeredActions, QWidget* parent) : QWidget(parent)
{
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(8);
    for (QAction* action : offeredActions) {
        auto* button = new QPushButton(" " + action->text().remove('&') + " ");
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    auto* lists = new QHBoxLayout;
    lists->addLayout(entryColumn(tr("Examples"), examples(), this), 3);
    if (const QList<CatalogEntry> recent = recentFiles(); !recent.isEmpty())
        lists->addLayout(entryColumn(tr("Recent files"), recent, this), 2);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(48, 28, 48, 28);
    layout->setSpacing(18);
    layout->addLayout(masthead());
    layout->addLayout(buttons);
    layout->addLayout(lists, 1);
}

} // namespace ks::gui
