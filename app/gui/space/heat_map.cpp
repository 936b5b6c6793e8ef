#include "app/gui/space/heat_map.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "core/base/text.h"
#include "core/workspace/filter_text.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace ks::gui {
namespace {

int widestLabel(const QFontMetrics& metrics, const Dimension& dimension, const std::vector<std::uint32_t>& positions)
{
    constexpr int limit = 140;
    int widest = 0;
    for (const std::uint32_t position : positions)
        widest = std::max(widest, metrics.horizontalAdvance(qs(toText(dimension.values[position]))));
    return std::min(widest, limit);
}

} // namespace

HeatMap::HeatMap(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Heat map"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

void HeatMap::showCounts(std::shared_ptr<const KernelSpec> spec, std::size_t x, std::size_t y, PairCounts counts)
{
    if (counts.counts.empty()) {
        showMessage(tr("There are no configs to count."));
        return;
    }
    m_spec = std::move(spec);
    m_x = &m_spec->dimensions[x];
    m_y = &m_spec->dimensions[y];
    m_counts = std::move(counts);
    m_most = std::ranges::max(m_counts.counts);
    m_cursor = {};
    m_image = QImage(static_cast<int>(m_counts.xValues.size()), static_cast<int>(m_counts.yValues.size()),
                     QImage::Format_ARGB32);
    for (int row = 0; row < m_image.height(); ++row) {
        for (int column = 0; column < m_image.width(); ++column)
            m_image.setPixelColor(column, m_image.height() - 1 - row, colorOf(countAt({column, row})));
    }
    update();
}

void HeatMap::showMessage(const QString& message)
{
    m_image = {};
    m_message = message;
    update();
}

QRectF HeatMap::plotArea() const
{
    const int line = fontMetrics().height();
    const int left = widestLabel(fontMetrics(), *m_y, m_counts.yValues) + 2 * line + 10;
    const int right = fontMetrics().horizontalAdvance(qs(formatCount(m_most)) + "configs") + 40;
    return rect().adjusted(left, 2 * line + 4, -right, -3 * line - 4);
}

QRectF HeatMap::cellRect(QPoint cell) const
{
    const QRectF area = plotArea();
    const QSizeF size(area.width() / m_image.width(), area.height() / m_image.height());
    return {QPointF(area.left() + cell.x() * size.width(), area.bottom() - (cell.y() + 1) * size.height()), size};
}

std::optional<QPoint> HeatMap::cellAt(QPointF position) const
{
    if (m_image.isNull())
        return std::nullopt;
    const QRectF first = cellRect({0, 0});
    const QPoint cell(qFloor((position.x() - first.left()) / first.width()),
                      qFloor((first.bottom() - position.y()) / first.height()));
    return m_image.rect().contains(cell) ? std::optional(cell) : std::nullopt;
}

const Count& HeatMap::countAt(QPoint cell) const
{
    return m_counts.counts[cell.y() * m_counts.xValues.size() + cell.x()];
}

std::string HeatMap::conditionOf(QPoint cell) const
{
    return conjoin(valuesCondition(*m_x, {&m_counts.xValues[cell.x()], 1}),
                   valuesCondition(*m_y, {&m_counts.yValues[cell.y()], 1}));
}

QColor HeatMap::colorOf(const Count& count) const
{
    return count == 0 ? QColor(Qt::transparent) : rampColor(count.toDouble() / m_most.toDouble());
}

void HeatMap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (m_image.isNull()) {
        painter.setPen(toneColor(Tone::Muted, palette()));
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, m_message);
        return;
    }
    paintCells(painter);
    paintAxes(painter);
    paintLegend(painter);

    const QRectF area = plotArea();
    const QString caption = qs(conditionOf(m_cursor) + ": " + countOf(countAt(m_cursor), "config"));
    painter.drawText(QRectF(area.left(), 0, width() - area.left(), area.top()), Qt::AlignVCenter, caption);
    painter.setPen(QPen(palette().text(), 2));
    painter.drawRect(cellRect(m_cursor));
}

void HeatMap::paintCells(QPainter& painter) const
{
    painter.fillRect(plotArea(), palette().window());
    painter.drawImage(plotArea(), m_image);
    const QRectF first = cellRect({0, 0});
    if (first.height() < fontMetrics().height() || first.width() < 12)
        return;

    const bool numbersFit = fontMetrics().horizontalAdvance(qs(formatCount(m_most))) + 4 < first.width();
    for (int row = 0; row < m_image.height(); ++row) {
        for (int column = 0; column < m_image.width(); ++column) {
            const QRectF cell = first.translated(column * first.width(), -row * first.height());
            const Count& count = countAt({column, row});
            painter.setPen(palette().color(QPalette::Base));
            painter.drawRect(cell);
            painter.setPen(textColorOn(colorOf(count)));
            if (numbersFit && count > 0)
                painter.drawText(cell, Qt::AlignCenter, qs(formatCount(count)));
        }
    }
}

void HeatMap::paintAxes(QPainter& painter) const
{
    const QRectF area = plotArea();
    const QRectF first = cellRect({0, 0});
    const double line = fontMetrics().height();
    const double labelWidth = widestLabel(fontMetrics(), *m_x, m_counts.xValues) + 10;
    painter.setPen(palette().color(QPalette::Text));
    for (int i = 0; i < m_image.width(); i += qCeil(labelWidth / first.width())) {
        const QRectF label(first.center().x() + i * first.width() - labelWidth / 2, area.bottom() + 4, labelWidth,
                           line);
        painter.drawText(label, Qt::AlignCenter, qs(toText(m_x->values[m_counts.xValues[i]])));
    }
    for (int i = 0; i < m_image.height(); i += qCeil(line / first.height())) {
        const QRectF label(2 * line, first.center().y() - i * first.height() - line / 2, area.left() - 2 * line - 6,
                           line);
        painter.drawText(label, Qt::AlignRight, qs(toText(m_y->values[m_counts.yValues[i]])));
    }
    painter.drawText(QRectF(area.left(), area.bottom() + line + 8, area.width(), line), Qt::AlignCenter, qs(m_x->name));
    painter.save();
    painter.translate(line / 2, area.bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, area.height(), line), Qt::AlignCenter, qs(m_y->name));
    painter.restore();
}

void HeatMap::paintLegend(QPainter& painter) const
{
    const QRectF area = plotArea();
    const QRectF ramp(area.right() + 14, area.top(), 12, std::min(area.height(), 200.0));
    QLinearGradient gradient(ramp.bottomLeft(), ramp.topLeft());
    for (const double stop : {0.0, 0.25, 0.5, 0.75, 1.0})
        gradient.setColorAt(stop, rampColor(stop));
    painter.fillRect(ramp, gradient);
    const QRectF labels(ramp.right() + 5, ramp.top(), width() - ramp.right(), ramp.height());
    painter.drawText(labels, Qt::AlignTop, tr("%1 configs").arg(qs(formatCount(m_most))));
    painter.drawText(labels, Qt::AlignBottom, "1");
}

void HeatMap::mouseMoveEvent(QMouseEvent* event)
{
    const auto cell = cellAt(event->position());
    setCursor(cell && countAt(*cell) > 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (cell && std::exchange(m_cursor, *cell) != *cell)
        update();
}

void HeatMap::mousePressEvent(QMouseEvent* event)
{
    if (const auto cell = cellAt(event->position()); cell && event->button() == Qt::LeftButton && countAt(*cell) > 0)
        emit picked(conditionOf(*cell));
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const QPoint step((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Up) - (key == Qt::Key_Down));
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!step.isNull() && m_image.rect().contains(m_cursor + step)) {
        m_cursor += step;
        update();
    } else if (isEnter && !m_image.isNull() && countAt(m_cursor) > 0) {
        emit picked(conditionOf(m_cursor));
    } else {
        event->ignore();
    }
}

} // namespace ks::gui
