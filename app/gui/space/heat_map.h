#pragma once

#include "core/space/grouping.h"

#include <QImage>
#include <QWidget>

namespace ks::gui {

/// Draws the number of rows at each pair of values of two dimensions. A click or Enter picks a cell.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(QWidget* parent = nullptr);

    void showCounts(std::shared_ptr<const KernelSpec> spec, std::size_t x, std::size_t y, PairCounts counts);
    void showMessage(const QString& message);
    /// Where the cell in this column and row is drawn. Row 0 is at the bottom.
    QRectF cellRect(QPoint cell) const;

signals:
    /// The filter that keeps the cell's rows.
    void picked(const std::string& condition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF plotArea() const;
    std::optional<QPoint> cellAt(QPointF position) const;
    const Count& countAt(QPoint cell) const;
    std::string conditionOf(QPoint cell) const;
    QColor colorOf(const Count& count) const;
    void paintCells(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    std::shared_ptr<const KernelSpec> m_spec;
    const Dimension* m_x = nullptr;
    const Dimension* m_y = nullptr;
    PairCounts m_counts;
    Count m_most;
    /// A pixel a cell; null while there is only a message.
    QImage m_image;
    QString m_message;
    QPoint m_cursor;
};

} // namespace ks::gui
