#include "app/gui/space/cell_delegate.h"

#include "app/gui/common/theme.h"

#include <QPainter>

namespace ks::gui {

CellDelegate::CellDelegate(int barRole, QObject* parent) : QStyledItemDelegate(parent), m_barRole(barRole) {}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const QPalette& palette = option.palette;
    QColor accent = toneColor(Tone::Accent, palette);
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, blend(palette.color(QPalette::Base), accent, 0.24));

    if (const double share = index.data(m_barRole).toDouble(); share > 0) {
        QRectF bar = option.rect.adjusted(2, 2, -2, -2);
        bar.setWidth(std::max(1.0, bar.width() * std::min(share, 1.0)));
        accent.setAlphaF(0.22F);
        painter->fillRect(bar, accent);
    }

    const QVariant foreground = index.data(Qt::ForegroundRole);
    const QRect area = option.rect.adjusted(padding, 0, -padding, 0);
    painter->setPen(foreground.isValid() ? foreground.value<QColor>() : palette.color(QPalette::Text));
    painter->drawText(area, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, area.width() + 1));
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() + 4});
}

} // namespace ks::gui
