#pragma once

#include "app/gui/plots/chart.h"

#include <QWidget>

#include <filesystem>

class QRubberBand;

namespace ks::gui {

class Canvas;

/// Shows a Chart in the palette's colours.
///
/// Hovering describes a point and a click picks it. The wheel, + and - zoom; a double click or 0 shows everything.
/// A drag pans or brushes, as the chart says; with Shift or the middle button it always pans. The arrow keys pick
/// one point after another, and with Shift they brush. The context menu exports.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(QWidget* parent = nullptr);

    /// Keeps the user's zoom while the axes keep their titles and the chart its provenance.
    void setChart(Chart chart);
    const Chart& chart() const { return m_chart; }

    /// Where a point of the chart lies in this widget.
    QPoint positionOf(double x, double y) const;
    void resetZoom();

    /// Writes a PDF where the name ends in .pdf, else a PNG. Throws Error.
    void exportTo(const std::filesystem::path& path);
    /// Asks for a file and exports to it.
    void askToExport();

    QSize sizeHint() const override { return {420, 260}; }
    QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    void picked(const ks::gui::Point& point);
    /// In the chart's coordinates, with top() the lesser y.
    void brushed(const QRectF& area);
    void clickedOnNothing();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Gesture { None, Click, Pan, Brush };

    void hover(const QPoint& position);
    void step(int direction, bool brushing);
    void zoom(double factor, const QPointF& centre);
    QRect brushBetween(const QPoint& from, const QPoint& to) const;

    Chart m_chart;
    Canvas* m_canvas;
    QRubberBand* m_band;
    bool m_zoomed = false;
    Gesture m_gesture = Gesture::None;
    QPoint m_anchor;                      ///< Where the drag or the run of Shift+arrow began.
    std::optional<std::size_t> m_stepped; ///< Among the points that can be picked, from left to right.
};

/// For a page's menu: exports the plot that has the keyboard or else the first one in view, if there is any.
void askToExportPlot(const QWidget& page);

} // namespace ks::gui
