#include "app/gui/plots/mark_painter.h"

#include <QPainter>

#include <span>

namespace ks::gui {
namespace {

/// Past this many in view, dots become specks and lose their whiskers.
constexpr std::size_t mostRoundDots = 1500;

QColor faded(QColor color, double opacity)
{
    color.setAlphaF(static_cast<float>(color.alphaF() * opacity));
    return color;
}

class MarkPainter {
public:
    MarkPainter(QPainter& painter, const Series& series, const MarkGeometry& geometry, const QPalette& palette)
        : m_painter(painter), m_series(series), m_geometry(geometry), m_palette(palette)
    {
        const auto* tone = std::get_if<Tone>(&series.color);
        m_color = faded(tone ? toneColor(*tone, palette) : std::get<QColor>(series.color), series.opacity);
    }

    void paint(std::span<const Point> points)
    {
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setBrush(Qt::NoBrush);
        switch (m_series.mark) {
        case Mark::Dots:
        case Mark::Rings:
        case Mark::Crosses: paintSymbols(points); break;
        case Mark::Line:
        case Mark::Steps: paintLine(points); break;
        case Mark::Segments: paintSegments(points); break;
        case Mark::Labels: paintLabels(points); break;
        case Mark::Level:
        case Mark::Upright: paintRules(points); break;
        default: paintBoxes(points);
        }
        m_painter.restore();
    }

private:
    struct Placed {
        QPointF at;
        const Point* point;
    };

    QColor colorOf(const Point& point) const
    {
        return std::isnan(point.shade) ? m_color : faded(rampColor(point.shade), m_series.opacity);
    }

    QString labelOf(const Point& point, std::span<const Point> points) const
    {
        return m_series.labels.value(&point - points.data());
    }

    /// The points in view, less those that an earlier one hides: the cost of drawing is bounded by the plot's area.
    std::vector<Placed> thinned(std::span<const Point> points, int cell) const
    {
        const QRectF& area = m_geometry.area;
        const auto columns = static_cast<std::size_t>(area.width()) / cell + 1;
        std::vector<bool> taken(columns * (static_cast<std::size_t>(area.height()) / cell + 1));
        const double cellsPerPixel = 1.0 / cell;
        std::vector<Placed> placed;
        for (const Point& point : points) {
            const QPointF at = m_geometry.positionOf(point);
            const QPointF inside = at - area.topLeft();
            const bool isInView =
                inside.x() >= 0 && inside.x() < area.width() && inside.y() >= 0 && inside.y() < area.height();
            if (!isInView) // Nor is NaN.
                continue;
            auto spot = taken[static_cast<std::size_t>(inside.y() * cellsPerPixel) * columns +
                              static_cast<std::size_t>(inside.x() * cellsPerPixel)];
            if (!spot)
                placed.push_back({at, &point});
            spot = true;
        }
        return placed;
    }

    void paintSymbols(std::span<const Point> points)
    {
        if (m_geometry.area.isEmpty())
            return;
        const std::vector<Placed> placed = thinned(points, m_series.mark == Mark::Crosses ? 4 : 2);
        if (placed.size() > mostRoundDots)
            return paintSpecks(placed);
        const double radius = points.size() > 300 ? 2 : 3.2;
        for (const auto& [at, point] : placed) {
            if (m_series.mark == Mark::Rings) {
                m_painter.setPen(QPen(m_palette.base(), 4));
                m_painter.drawEllipse(at, 6.6, 6.6);
                m_painter.setPen(QPen(colorOf(*point), 1.8));
                m_painter.drawEllipse(at, 6, 6);
            } else if (m_series.mark == Mark::Crosses) {
                m_painter.setPen(QPen(colorOf(*point), 1.4));
                m_painter.drawLine(at - QPointF(radius, radius), at + QPointF(radius, radius));
                m_painter.drawLine(at - QPointF(radius, -radius), at + QPointF(radius, -radius));
            } else {
                paintDot(at, *point, radius);
            }
        }
    }

    void paintDot(const QPointF& at, const Point& point, double radius)
    {
        if (point.low < point.high) {
            const QPointF top(at.x() - 0.6, m_geometry.y(point.high));
            m_painter.fillRect(QRectF(top, QPointF(at.x() + 0.6, m_geometry.y(point.low))),
                               faded(colorOf(point), 0.55));
        }
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colorOf(point));
        m_painter.drawEllipse(at, radius, radius);
    }

    void paintSpecks(std::span<const Placed> placed)
    {
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        // Each fills the cell that it was thinned by, so that a dense cloud is even.
        const QPoint origin = m_geometry.area.topLeft().toPoint();
        for (const auto& [at, point] : placed) {
            const QPoint cell(static_cast<int>(at.x() - origin.x()) / 2, static_cast<int>(at.y() - origin.y()) / 2);
            m_painter.fillRect(QRect(origin + cell * 2, QSize(2, 2)), colorOf(*point));
        }
    }

    void stroke(const QPointF& from, const QPointF& to)
    {
        if (const auto line = m_geometry.clipped({from, to}))
            m_painter.drawLine(*line);
    }

    void paintLine(std::span<const Point> points)
    {
        m_painter.setPen(QPen(m_color, 1.8, Qt::SolidLine, Qt::RoundCap));
        QPointF before(Point::none, Point::none);
        for (const Point& point : points) {
            const QPointF at = m_geometry.positionOf(point);
            if ((at - before).manhattanLength() < 1)
                continue;
            const QPointF corner = m_series.mark == Mark::Steps ? QPointF(at.x(), before.y()) : before;
            stroke(before, corner);
            stroke(corner, at);
            before = at;
        }
    }

    void paintSegments(std::span<const Point> points)
    {
        // Qt draws lines of one pixel many times faster than wider ones.
        const double width = points.size() > 200 ? 0 : 1.6;
        for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
            m_painter.setPen(QPen(colorOf(points[i]), width));
            stroke(m_geometry.positionOf(points[i]), m_geometry.positionOf(points[i + 1]));
        }
    }

    void paintLabels(std::span<const Point> points)
    {
        QRectF previous;
        m_painter.setPen(m_color);
        for (const Point& point : points) {
            const QString label = labelOf(point, points);
            QRectF box({}, m_painter.fontMetrics().size(0, label) + QSize(4, 0));
            box.moveCenter(m_geometry.positionOf(point));
            if (box.intersects(previous) || !box.intersects(m_geometry.area))
                continue;
            m_painter.fillRect(box, faded(m_palette.color(QPalette::Base), 0.85));
            m_painter.drawText(box, Qt::AlignCenter, label);
            previous = box;
        }
    }

    void paintRules(std::span<const Point> points)
    {
        const QRectF& area = m_geometry.area;
        const auto band = [&](double from, double to) {
            return m_series.mark == Mark::Level
                       ? QRectF(QPointF(area.left(), m_geometry.y(from)), QPointF(area.right(), m_geometry.y(to)))
                       : QRectF(QPointF(m_geometry.x(from), area.top()), QPointF(m_geometry.x(to), area.bottom()));
        };
        m_painter.setPen(QPen(m_color, 1.2, Qt::DashLine));
        for (const Point& point : points) {
            if (point.low < point.high)
                m_painter.fillRect(band(point.low, point.high).normalized(), faded(m_color, 0.1));
            const double at = m_series.mark == Mark::Level ? point.y : point.x;
            stroke(band(at, at).topLeft(), band(at, at).bottomRight());
        }
    }

    void paintBoxes(std::span<const Point> points)
    {
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        for (const Point& point : points) {
            QRectF box = m_geometry.boxOf(m_series.mark, point);
            if (!box.adjusted(-1, -1, 1, 1).intersects(m_geometry.area))
                continue;
            if (box.width() > 4 && m_series.mark != Mark::Bars)
                box.adjust(0.5, m_series.mark == Mark::Cells && box.height() > 4 ? 1 : 0, -0.5, 0);
            // A count of one must show beside a count of thousands.
            box.setTop(std::min(box.top(), box.bottom() - 1.5));
            paintBox(box, point, labelOf(point, points));
        }
    }

    void paintBox(const QRectF& box, const Point& point, const QString& label)
    {
        const QColor color = colorOf(point);
        if (m_series.mark == Mark::Frames) {
            m_painter.setPen(QPen(m_palette.color(QPalette::Base), 4));
            m_painter.drawRect(box.adjusted(2, 2, -2, -2));
            m_painter.setPen(QPen(color, 2));
            m_painter.drawRect(box.adjusted(1, 1, -1, -1));
        } else if (m_series.mark == Mark::Boxes) {
            m_painter.fillRect(box, faded(color, 0.3));
            m_painter.fillRect(QRectF(box.left(), m_geometry.y(point.y) - 1, box.width(), 2), color);
        } else {
            m_painter.fillRect(box, color);
        }
        const QFontMetrics metrics = m_painter.fontMetrics();
        if (!label.isEmpty() && metrics.height() <= box.height() &&
            metrics.horizontalAdvance(label) + 4 < box.width()) {
            m_painter.setPen(m_series.opacity < 0.5 ? toneColor(Tone::Muted, m_palette) : textColorOn(color));
            m_painter.drawText(box, Qt::AlignCenter, label);
        }
    }

    QPainter& m_painter;
    const Series& m_series;
    const MarkGeometry& m_geometry;
    const QPalette& m_palette;
    QColor m_color;
};

} // namespace

void paintSeries(QPainter& painter, const Series& series, const MarkGeometry& geometry, const QPalette& palette)
{
    MarkPainter(painter, series, geometry, palette).paint(series.points);
}

} // namespace ks::gui
