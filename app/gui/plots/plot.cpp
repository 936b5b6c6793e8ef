#include "app/gui/plots/plot.h"

#include "app/gui/common/file_dialogs.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/canvas.h"
#include "core/base/files.h"

#include <QApplication>
#include <QMenu>
#include <QRubberBand>
#include <QToolTip>

namespace ks::gui {
namespace {

constexpr double zoomStep = 0.8;

std::vector<Hit> pickablePoints(const Chart& chart)
{
    std::vector<Hit> hits;
    for (const Series& series : chart.series) {
        if (series.describe) {
            for (const Point& point : series.points)
                hits.push_back({&series, &point});
        }
    }
    std::ranges::stable_sort(hits, {}, [](const Hit& hit) { return hit.point->x; });
    return hits;
}

} // namespace

Plot::Plot(QWidget* parent)
    : QWidget(parent), m_canvas(new Canvas(m_chart, this)), m_band(new QRubberBand(QRubberBand::Rectangle, this))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Plot::setChart(Chart chart)
{
    if (chart.x.title != m_chart.x.title || chart.y.title != m_chart.y.title ||
        chart.provenance != m_chart.provenance || chart.isEmpty()) {
        m_zoomed = false;
        m_stepped.reset();
    }
    m_chart = std::move(chart);
    setAccessibleName(m_chart.title);
    m_canvas->refresh();
    if (!m_zoomed)
        m_canvas->fit();
}

QPoint Plot::positionOf(double x, double y) const
{
    m_canvas->settle();
    return m_canvas->positionOf({x, y}).toPoint();
}

void Plot::resetZoom()
{
    m_zoomed = false;
    m_canvas->fit();
}

void Plot::exportTo(const std::filesystem::path& path)
{
    const bool isPdf = qs(path.extension().string()).toLower() == ".pdf";
    writeFile(path, (isPdf ? m_canvas->toPdf() : m_canvas->toPng()).toStdString());
}

void Plot::askToExport()
{
    saveWithDialog(this, tr("Export plot"), "plot", {{tr("PNG picture"), "png"}, {tr("PDF document"), "pdf"}},
                   [this](const std::filesystem::path& path, std::size_t) { exportTo(path); });
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        m_canvas->refresh();
    QWidget::changeEvent(event);
}

void Plot::resizeEvent(QResizeEvent* /*event*/)
{
    m_canvas->setGeometry(rect());
}

void Plot::focusInEvent(QFocusEvent* event)
{
    m_canvas->showFocus(event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason);
}

void Plot::focusOutEvent(QFocusEvent* /*event*/)
{
    m_canvas->showFocus(false);
}

void Plot::mousePressEvent(QMouseEvent* event)
{
    m_anchor = event->pos();
    if (event->button() == Qt::LeftButton)
        m_gesture = event->modifiers() & Qt::ShiftModifier ? Gesture::Pan : Gesture::Click;
    else if (event->button() == Qt::MiddleButton)
        m_gesture = Gesture::Pan;
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    if (m_gesture == Gesture::Click && (event->pos() - m_anchor).manhattanLength() >= QApplication::startDragDistance())
        m_gesture = m_chart.drag == Drag::Pan ? Gesture::Pan : Gesture::Brush;

    if (m_gesture == Gesture::None) {
        hover(event->pos());
    } else if (m_gesture == Gesture::Pan) {
        m_zoomed = true;
        m_canvas->pan(event->pos() - std::exchange(m_anchor, event->pos()));
    } else if (m_gesture == Gesture::Brush) {
        m_band->setGeometry(brushBetween(m_anchor, event->pos()));
        m_band->show();
    }
}

void Plot::mouseReleaseEvent(QMouseEvent* event)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    m_band->hide();
    if (gesture == Gesture::Brush) {
        emit brushed(m_canvas->areaOf(brushBetween(m_anchor, event->pos())));
    } else if (gesture == Gesture::Click) {
        if (const auto hit = m_canvas->pointAt(event->pos()))
            emit picked(Point(*hit->point));
        else
            emit clickedOnNothing();
    }
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    resetZoom();
}

void Plot::wheelEvent(QWheelEvent* event)
{
    zoom(std::pow(zoomStep, event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}), event->position());
}

void Plot::keyPressEvent(QKeyEvent* event)
{
    const bool shifted = event->modifiers() & Qt::ShiftModifier;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(zoomStep, m_canvas->dataRect().center());
    case Qt::Key_Minus: return zoom(1 / zoomStep, m_canvas->dataRect().center());
    case Qt::Key_0: return resetZoom();
    case Qt::Key_Left:
    case Qt::Key_Up: return step(-1, shifted);
    case Qt::Key_Right:
    case Qt::Key_Down: return step(1, shifted);
    default: QWidget::keyPressEvent(event);
    }
}

void Plot::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu(this);
    menu.addAction(tr("Show &everything"), this, &Plot::resetZoom)->setEnabled(m_zoomed);
    menu.addAction(tr("E&xport as PNG or PDF…"), this, &Plot::askToExport)->setEnabled(!m_chart.isEmpty());
    menu.exec(event->globalPos());
}

void Plot::hover(const QPoint& position)
{
    const auto hit = m_canvas->pointAt(position);
    setCursor(hit ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(mapToGlobal(position), hit ? plainToolTip(hit->series->describe(*hit->point)) : "", this);
}

void Plot::step(int direction, bool brushing)
{
    const std::vector<Hit> hits = pickablePoints(m_chart);
    if (hits.empty())
        return;
    const bool isFirst = !m_stepped;
    m_stepped = isFirst ? 0 : std::clamp<std::ptrdiff_t>(*m_stepped + direction, 0, std::ssize(hits) - 1);
    const Point point = *hits[*m_stepped].point;
    const QPoint position = positionOf(point.x, point.y);
    QToolTip::showText(mapToGlobal(position), plainToolTip(hits[*m_stepped].series->describe(point)), this);
    if (brushing && !isFirst && m_chart.drag != Drag::Pan) {
        emit brushed(m_canvas->areaOf(brushBetween(m_anchor, position).adjusted(-1, -1, 1, 1)));
    } else {
        m_anchor = position;
        emit picked(point);
    }
}

void Plot::zoom(double factor, const QPointF& centre)
{
    m_zoomed = true;
    m_canvas->zoom(factor, centre);
}

QRect Plot::brushBetween(const QPoint& from, const QPoint& to) const
{
    QRect brush = QRect::span(from, to);
    if (m_chart.drag == Drag::BrushX) {
        brush.setTop(m_canvas->dataRect().top());
        brush.setBottom(m_canvas->dataRect().bottom());
    }
    return brush;
}

void askToExportPlot(const QWidget& page)
{
    QList<Plot*> plots = page.findChildren<Plot*>();
    plots.removeIf([](const Plot* plot) { return !plot->isVisible() || plot->chart().isEmpty(); });
    const auto focused = std::ranges::find(plots, page.window()->focusWidget());
    if (!plots.isEmpty())
        (focused != plots.end() ? *focused : plots.front())->askToExport();
}

} // namespace ks::gui
