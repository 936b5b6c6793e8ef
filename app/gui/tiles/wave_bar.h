#pragma once

#include "app/gui/tiles/map_state.h"
#include "core/workspace/latest_job.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace ks::gui {

class CountBox;

/// Plays a launch wave by wave, and says how many tile rows and columns each wave touches.
class WaveBar : public QWidget {
    Q_OBJECT

public:
    explicit WaveBar(MapState& state);

    void togglePlaying();
    bool isBusy() const { return m_job.isRunning(); }

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void setPlaying(bool playing);
    /// The slider starts at "all", and has a position for each wave unless there are very many.
    void goToPosition(int position);
    void advance();
    void refresh();
    void measure();

    MapState& m_state;
    QToolButton* m_play;
    QSlider* m_slider;
    QLabel* m_footprint;
    CountBox* m_cubesPerWave;
    QTimer m_timer;
    LatestJob m_job;
};

} // namespace ks::gui
