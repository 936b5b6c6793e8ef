#pragma once

#include "app/gui/plots/chart.h"

#include <qcustomplot.h>

namespace ks::gui {

struct Hit {
    const Series* series;
    const Point* point;
};

/// The QCustomPlot inside a Plot: draws the chart that it is given, and leaves all input to its parent.
class Canvas : public QCustomPlot {
public:
    Canvas(const Chart& chart, QWidget* parent);

    /// Takes up a change of the chart, the palette or the font.
    void refresh();
    void showFocus(bool shown);

    void fit();
    void pan(const QPoint& pixels);
    void zoom(double factor, const QPointF& centre);

    /// Lays the axes out now, rather than at the next redraw.
    void settle();
    QRect dataRect() const { return axisRect()->rect(); }
    QPointF positionOf(const Point& point) const;
    QRectF areaOf(const QRect& pixels) const;
    /// Among the series that describe their points.
    std::optional<Hit> pointAt(const QPointF& position) const;

    QByteArray toPng();
    QByteArray toPdf();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    class Heading;
    class Marks;

    void dress(QCPAxis& axis, const Axis& wanted);
    void print(QPaintDevice& device, QCPPainter::PainterModes modes);
    QSize exportSize() const { return size().expandedTo({720, 420}); }

    const Chart& m_chart;
    Heading* m_heading;
    bool m_focusShown = false;
};

} // namespace ks::gui
