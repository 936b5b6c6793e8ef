#pragma once

#include "app/gui/plots/table_model.h"

#include <QTableView>

namespace ks::gui {

/// Shows a Table, and selects whole rows.
class ValueTableView : public QTableView {
    Q_OBJECT

public:
    explicit ValueTableView(const QString& accessibleName, QWidget* parent = nullptr);

    void setTable(Table table);
    /// Shown while the table has no rows.
    void setEmptyText(const QString& text);
    /// Selects the row, or none, without rowChosen() and without scrolling.
    void markRow(std::optional<std::size_t> row);
    /// From the top down.
    std::vector<std::size_t> selectedRows() const;

signals:
    /// The user moved to this row.
    void rowChosen(std::size_t row);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// From a sample of the rows: measuring all that are in view, as Qt does, costs most of a frame.
    int widthFor(int column) const;

    TableModel* m_model;
    QString m_emptyText;
    bool m_changing = false;
};

} // namespace ks::gui
