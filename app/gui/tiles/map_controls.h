#pragma once

#include "app/gui/tiles/map_state.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace ks::gui {

class CountBox;

/// The row above a map: colouring, path, the box to go to a tile or plane and, past two axes, the slice.
class MapControls : public QWidget {
    Q_OBJECT

public:
    explicit MapControls(MapState& state);

    void focusGoTo();
    void nextColoring();

signals:
    /// The user asked for the picked spot by its number.
    void wentTo();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void goTo();
    void showStyle();
    void showAxes();
    void showSlice();
    void chooseAxis(std::size_t Slice::* side, std::size_t Slice::* otherSide, int axis);

    MapState& m_state;
    QComboBox* m_coloring;
    QCheckBox* m_path;
    QLabel* m_hint;
    QLineEdit* m_goTo;
    QWidget* m_sliceRow;
    QComboBox* m_across;
    QComboBox* m_down;
    std::vector<CountBox*> m_cuts; ///< One an axis.
};

} // namespace ks::gui
