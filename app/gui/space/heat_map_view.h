#pragma once

#include "app/gui/space/space_view.h"
#include "core/workspace/latest_job.h"

class QComboBox;

namespace ks::gui {

class HeatMap;

/// The heat map with its choice of two dimensions.
class HeatMapView : public SpaceView {
    Q_OBJECT

public:
    explicit HeatMapView(Workspace& workspace);

protected:
    void showRows() override;

private:
    void offerDimensions();

    QComboBox* m_across;
    QComboBox* m_up;
    HeatMap* m_map;
    LatestJob m_counting;
};

} // namespace ks::gui
