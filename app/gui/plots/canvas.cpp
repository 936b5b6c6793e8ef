#include "app/gui/plots/canvas.h"

#include "app/gui/plots/legend.h"
#include "app/gui/plots/mark_painter.h"
#include "app/gui/plots/ticks.h"

#include <QBuffer>
#include <QPdfWriter>

namespace ks::gui {
namespace {

class Ticker : public QCPAxisTicker {
public:
    Ticker(const QCPAxis& shown, const Axis& axis) : m_shown(shown), m_axis(axis) {}

    void generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/,
                  QVector<double>& ticks, QVector<double>* /*subTicks*/, QVector<QString>* labels) override
    {
        const Qt::Orientation orientation = m_shown.orientation();
        const QSize plot = m_shown.parentPlot()->viewport().size();
        // The margins follow from the labels, so the room for ticks is reckoned without them.
        const int pixels = orientation == Qt::Horizontal ? plot.width() - 70 : plot.height() - 70;
        const Ticks chosen =
            chooseTicks(m_axis, range.lower, range.upper, pixels, orientation, m_shown.tickLabelFont());
        ticks = chosen.positions;
        if (labels)
            *labels = chosen.labels;
    }

private:
    const QCPAxis& m_shown;
    const Axis& m_axis;
};

QFont smallFont(QFont font)
{
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

QCPRange rangeOf(const Chart& chart, Qt::Orientation orientation)
{
    const auto [from, to] = fittedRange(chart, orientation);
    return {from, to};
}

Scale scaleOf(const QCPAxis& axis)
{
    const QCPRange range = axis.range();
    return {range.lower, range.upper, axis.coordToPixel(range.lower), axis.coordToPixel(range.upper),
            axis.scaleType() == QCPAxis::stLogarithmic};
}

MarkGeometry geometryOf(const QCustomPlot& plot)
{
    return {scaleOf(*plot.xAxis), scaleOf(*plot.yAxis), plot.axisRect()->rect()};
}

} // namespace

/// The title and the legend on one line, and in an export the provenance under them.
class Canvas::Heading : public QCPLayoutElement {
public:
    explicit Heading(Canvas& canvas) : QCPLayoutElement(&canvas), m_canvas(canvas) { setMargins({10, 7, 10, 0}); }

    void setPrinting(bool printing) { m_printing = printing; }
    QSize minimumOuterSizeHint() const override { return {0, height()}; }
    QSize maximumOuterSizeHint() const override { return {QWIDGETSIZE_MAX, height()}; }

protected:
    void draw(QCPPainter* painter) override
    {
        const Chart& chart = m_canvas.m_chart;
        const QPalette& palette = m_canvas.palette();
        QRect line(mRect.topLeft(), QSize(mRect.width(), lineHeight()));
        QFont bold = m_canvas.font();
        bold.setBold(true);
        const QFontMetrics metrics(bold);
        const QString title = metrics.elidedText(chart.title, Qt::ElideRight, line.width());
        painter->setFont(bold);
        painter->setPen(palette.color(QPalette::Text));
        painter->drawText(line, Qt::AlignVCenter, title);

        painter->setFont(smallFont(m_canvas.font()));
        painter->setPen(toneColor(Tone::Muted, palette));
        if (m_printing)
            painter->drawText(mRect.adjusted(0, lineHeight(), 0, 0), Qt::TextWordWrap, chart.provenance);
        if (chart.isEmpty()) {
            painter->drawText(m_canvas.viewport().adjusted(16, lineHeight(), -16, 0),
                              Qt::AlignCenter | Qt::TextWordWrap, chart.emptyText);
        } else {
            paintLegend(*painter, chart, line.adjusted(metrics.horizontalAdvance(title), 0, 0, 0), palette);
        }
    }

private:
    int lineHeight() const { return m_canvas.fontMetrics().height() + 2; }
    int height() const { return mMargins.top() + lineHeight() + (m_printing ? provenanceHeight() : 0); }
    int provenanceHeight() const
    {
        const QRect room = m_canvas.viewport().marginsRemoved(mMargins);
        const QFontMetrics metrics(smallFont(m_canvas.font()));
        return metrics.boundingRect(room, Qt::TextWordWrap, m_canvas.m_chart.provenance).height();
    }

    const Canvas& m_canvas;
    bool m_printing = false;
};

/// QCustomPlot's own graphs want sorted keys and draw every whisker, which is too slow for 100,000 results.
class Canvas::Marks : public QCPLayerable {
public:
    explicit Marks(Canvas& canvas) : QCPLayerable(&canvas, "main"), m_canvas(canvas) {}

protected:
    QRect clipRect() const override { return m_canvas.dataRect(); }
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override
    {
        painter->setFont(smallFont(m_canvas.font()));
        for (const Series& series : m_canvas.m_chart.series)
            paintSeries(*painter, series, geometryOf(m_canvas), m_canvas.palette());
    }

private:
    const Canvas& m_canvas;
};

Canvas::Canvas(const Chart& chart, QWidget* parent) : QCustomPlot(parent), m_chart(chart), m_heading(new Heading(*this))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFocusPolicy(Qt::NoFocus);
    // Cached labels are blurred on a scaled screen, and a layer of its own for the selection costs two more buffers.
    setPlottingHint(QCP::phCacheLabels, false);
    layer("overlay")->setMode(QCPLayer::lmLogical);
    plotLayout()->insertRow(0);
    plotLayout()->addElement(0, 0, m_heading);
    plotLayout()->setRowSpacing(0);
    axisRect()->setMinimumMargins({12, 6, 22, 8});
    xAxis->setTicker(QSharedPointer<Ticker>::create(*xAxis, m_chart.x));
    yAxis->setTicker(QSharedPointer<Ticker>::create(*yAxis, m_chart.y));
    new Marks(*this);
    refresh();
}

void Canvas::refresh()
{
    setBackground(parentWidget()->palette().base());
    dress(*xAxis, m_chart.x);
    dress(*yAxis, m_chart.y);
    replot(rpQueuedReplot);
}

void Canvas::dress(QCPAxis& axis, const Axis& wanted)
{
    const QPalette& colors = parentWidget()->palette();
    const QColor line = colors.color(QPalette::Mid);
    const QColor text = toneColor(Tone::Muted, colors);
    const bool shown = !wanted.hidden && !m_chart.isEmpty();
    axis.setVisible(shown);
    axis.setLabel(wanted.title);
    axis.setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setRangeReversed(wanted.reversed);
    axis.setBasePen(&axis == xAxis ? QPen(line) : QPen(Qt::NoPen));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelColor(text);
    axis.setTickLabelFont(smallFont(parentWidget()->font()));
    axis.setLabelColor(text);
    axis.setLabelFont(axis.tickLabelFont());
    axis.setLabelPadding(3);
    axis.setPadding(6);
    axis.grid()->setVisible(shown && wanted.categories.isEmpty());
    axis.grid()->setPen(QPen(blend(colors.color(QPalette::Base), line, 0.35), 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void Canvas::showFocus(bool shown)
{
    m_focusShown = shown;
    update();
}

void Canvas::fit()
{
    xAxis->setRange(rangeOf(m_chart, Qt::Horizontal));
    yAxis->setRange(rangeOf(m_chart, Qt::Vertical));
    replot(rpQueuedReplot);
}

void Canvas::pan(const QPoint& pixels)
{
    for (QCPAxis* axis : {xAxis, yAxis}) {
        const int shift = axis == xAxis ? pixels.x() : pixels.y();
        const auto moved = [&](double end) { return axis->pixelToCoord(axis->coordToPixel(end) - shift); };
        axis->setRange(moved(axis->range().lower), moved(axis->range().upper));
    }
    replot(rpQueuedReplot);
}

void Canvas::zoom(double factor, const QPointF& centre)
{
    // Over an axis' labels, only that axis zooms.
    if (centre.x() >= dataRect().left())
        xAxis->scaleRange(factor, xAxis->pixelToCoord(centre.x()));
    if (centre.y() <= dataRect().bottom())
        yAxis->scaleRange(factor, yAxis->pixelToCoord(centre.y()));
    replot(rpQueuedReplot);
}

void Canvas::settle()
{
    updateLayout();
}

QPointF Canvas::positionOf(const Point& point) const
{
    return geometryOf(*this).positionOf(point);
}

QRectF Canvas::areaOf(const QRect& pixels) const
{
    const auto coordinates = [this](const QPoint& at) {
        return QPointF(xAxis->pixelToCoord(at.x()), yAxis->pixelToCoord(at.y()));
    };
    return QRectF(coordinates(pixels.topLeft()), coordinates(pixels.bottomRight())).normalized();
}

std::optional<Hit> Canvas::pointAt(const QPointF& position) const
{
    if (!dataRect().contains(position.toPoint()))
        return {};
    const MarkGeometry geometry = geometryOf(*this);
    double reach = 12;
    std::optional<Hit> nearest;
    for (const Series& series : m_chart.series) {
        if (!series.describe)
            continue;
        for (const Point& point : series.points) {
            if (const double distance = geometry.distance(series.mark, point, position); distance <= reach) {
                reach = distance;
                nearest = Hit{&series, &point};
            }
        }
    }
    return nearest;
}

QByteArray Canvas::toPng()
{
    constexpr int scale = 2;
    QImage image(exportSize() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    print(image, QCPPainter::pmNonCosmetic);
    QBuffer file;
    image.save(&file, "PNG");
    return file.data();
}

QByteArray Canvas::toPdf()
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(m_chart.title);
    // At the screen's resolution, fonts keep the size that the layout was made for.
    writer.setResolution(logicalDpiX());
    writer.setPageSize(QPageSize(QSizeF(exportSize()) / logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    print(writer, QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    return file.data();
}

void Canvas::print(QPaintDevice& device, QCPPainter::PainterModes modes)
{
    QCPPainter painter(&device);
    painter.setModes(modes);
    m_heading->setPrinting(true);
    toPainter(&painter, exportSize().width(), exportSize().height());
    m_heading->setPrinting(false);
    replot(rpQueuedReplot);
}

void Canvas::paintEvent(QPaintEvent* event)
{
    // The window may have moved to a screen of another scale.
    if (!qFuzzyCompare(bufferDevicePixelRatio(), devicePixelRatioF())) {
        setBufferDevicePixelRatio(devicePixelRatioF());
        replot(rpQueuedRefresh);
    }
    QCustomPlot::paintEvent(event);
    QPainter painter(this);
    painter.setPen(m_focusShown ? palette().color(QPalette::Highlight)
                                : blend(palette().color(QPalette::Window), palette().color(QPalette::Mid), 0.6));
    painter.drawRect(QRectF(rect()).adjusted(0, 0, -0.5, -0.5));
}

} // namespace ks::gui
