#pragma once

#include "app/gui/tiles/map_state.h"
#include "core/workspace/latest_job.h"

#include <QElapsedTimer>
#include <QWidget>

class QTextBrowser;

namespace ks::gui {

class Banner;
class MapCanvas;
class MapControls;
class TileCanvas;
class WaveBar;

/// One plan's verdict and its linked pictures: the tiles, the grid and one cube. Maps are made in the background.
class PlanView : public QWidget {
    Q_OBJECT

public:
    explicit PlanView(QWidget* parent = nullptr);
    ~PlanView() override;

    void showPlan(const TilePlan& plan);
    /// `make` runs on another thread. An Error that it throws shows in place of the map.
    void showMap(std::function<std::shared_ptr<const TileMap>(const Progress&)> make);
    /// In place of a map.
    void showMessage(const QString& text);
    bool isBusy() const;

    MapState& state() { return m_state; }
    TileCanvas& tiles() { return *m_tiles; }
    MapControls& controls() { return *m_controls; }
    WaveBar& waves() { return *m_waves; }

    /// Goes round the first case of each fault and the first masked plane.
    void goToNextFinding();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void showVerdict();
    void showDecode();
    void showError(const Error& error);

    MapState m_state;
    LatestJob m_job;
    QElapsedTimer m_started;
    Banner* m_verdict;
    MapControls* m_controls;
    TileCanvas* m_tiles;
    QWidget* m_side;
    MapCanvas* m_grid;
    QTextBrowser* m_decode;
    WaveBar* m_waves;
};

} // namespace ks::gui
