#pragma once

#include <QStyledItemDelegate>

namespace ks::gui {

/// Draws a cell's text over a bar whose length, from 0 to 1, the model gives in `barRole`.
class CellDelegate : public QStyledItemDelegate {
public:
    static constexpr int padding = 7;

    CellDelegate(int barRole, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    int m_barRole;
};

} // namespace ks::gui
