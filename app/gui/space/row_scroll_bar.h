#pragma once

#include "core/base/count.h"

#include <QScrollBar>

namespace ks::gui {

/// A scroll bar over any number of rows. Steps are exact; past a billion rows, dragging is proportional.
class RowScrollBar : public QScrollBar {
    Q_OBJECT

public:
    explicit RowScrollBar(QWidget* parent = nullptr);

    void setExtent(const Count& rowCount, int pageSize);
    const Count& firstRow() const { return m_first; }
    void scrollTo(const Count& first);
    void scrollBy(int rows);
    /// Scrolls no further than it takes to show the row.
    void reveal(const Count& row);

signals:
    void scrolled();

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    void follow(int action);

    Count m_first;
    Count m_lastFirst;
    int m_pageSize = 1;
    int m_wheelRemainder = 0;
};

/// `row` moved by `steps`, and kept from 0 to `last`.
Count stepped(const Count& row, int steps, const Count& last);

} // namespace ks::gui
