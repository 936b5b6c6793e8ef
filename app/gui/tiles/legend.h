#pragma once

#include "app/gui/tiles/cell.h"
#include "app/gui/tiles/map_state.h"

#include <QWidget>

namespace ks::gui {

/// Names the colours, patterns and lines that a map's pictures use, and no others.
class MapLegend : public QWidget {
    Q_OBJECT

public:
    explicit MapLegend(const MapState& state);

    QStringList labels() const;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry {
        QString label;
        int swatchWidth = 0;
        std::function<void(QPainter&, const QRectF&)> paintSwatch;
    };

    Entry scaleEntry() const;
    std::vector<Entry> entries() const;
    /// Each entry's box, flowing into lines of this width.
    std::vector<QRect> flow(const std::vector<Entry>& entries, int width) const;

    const MapState& m_state;
};

} // namespace ks::gui
