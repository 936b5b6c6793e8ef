#pragma once

#include "core/tile/tile_launch.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;
class QToolButton;

namespace ks::gui {

class CountBox;

/// A form for every number of a preset plan.
class PlanEditor : public QWidget {
    Q_OBJECT

public:
    PlanEditor();

    TilePlan plan() const;
    void setPlan(const TilePlan& plan);

signals:
    void edited();

private:
    struct AxisRow {
        QLineEdit* name;
        CountBox* extent;
        CountBox* tile;
        CountBox* block;
        QCheckBox* dynamic;
    };

    QGridLayout* makeAxisTable();
    QGridLayout* makeOptionTable();
    CountBox* makeBox(const QString& name, double least, double most = 1e15);
    void changeRank(int change);
    void showWhatApplies();
    void reportEdit();

    std::vector<AxisRow> m_rows;
    std::size_t m_rank = 1;
    QToolButton* m_add;
    QToolButton* m_remove;
    QComboBox* m_order;
    CountBox* m_width;
    QComboBox* m_scope;
    CountBox* m_planesPerCube;
    CountBox* m_planeWidth;
    CountBox* m_gridLimit;
};

} // namespace ks::gui
