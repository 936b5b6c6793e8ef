#pragma once

#include "app/gui/tiles/cell_samples.h"

#include <QWidget>

namespace ks::gui {

/// A titled picture of cells, with rulers, that zooms and pans by mouse and keyboard.
class CellCanvas : public QWidget {
    Q_OBJECT

public:
    explicit CellCanvas(QWidget* parent = nullptr);

    const CellView& view() const { return m_view; }
    QString title() const { return m_title; }
    QString subtitle() const { return m_subtitle; }

    void zoom(double factor);
    void showAll();

protected:
    struct Ruler {
        QString name;
        /// Null for no ruler.
        std::function<QString(std::int64_t)> label;
        std::int64_t unit = 1; ///< Ticks fall on its multiples.
    };

    struct Content {
        CellBounds bounds;
        CellSource source;
        Ruler columns;
        Ruler rows;
        bool outlinesGroups = false;
    };

    void setTitle(const QString& title, const QString& subtitle);
    void setContent(Content content);
    /// Changes the view through `change(CellView&)` and draws anew.
    void changeView(const std::function<void(CellView&)>& change);

    /// Written into cells that have room for it.
    virtual QString labelAt(CellPosition) const { return {}; }
    virtual void paintOverlay(QPainter&) const {}
    /// Nothing when the pointer is on no cell.
    virtual void hoverAt(std::optional<CellPosition>) {}
    virtual void pickAt(CellPosition) {}
    virtual std::optional<CellPosition> pickedCell() const { return {}; }
    /// Called when colours that the content holds are out of date.
    virtual void refresh() = 0;

    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QFont smallFont() const;
    QRectF cellArea() const;
    std::optional<CellPosition> cellUnder(QPointF point) const;
    void movePick(std::int64_t right, std::int64_t down);
    void paintFrame(QPainter& painter) const;
    void paintRulers(QPainter& painter) const;
    void paintPicture(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;

    QString m_title;
    QString m_subtitle;
    Content m_content;
    CellView m_view;
    std::optional<CellSamples> m_samples;
    QPointF m_dragPoint;
    bool m_isDragging = false;
};

} // namespace ks::gui
