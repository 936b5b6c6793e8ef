#include "app/gui/tiles/wave_bar.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/count_box.h"
#include "core/base/text.h"
#include "core/tile/tile_text.h"

#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace ks::gui {
namespace {

constexpr std::uint64_t mostPositions = 1'000'000;
constexpr int mostFrames = 120;
constexpr int playMilliseconds = 6000;

std::uint64_t wavesPerPosition(const MapState& state)
{
    return std::max<std::uint64_t>(divideRoundingUp(state.waveCount(), mostPositions), 1);
}

} // namespace

WaveBar::WaveBar(MapState& state)
    : m_state(state), m_play(new QToolButton), m_slider(new QSlider(Qt::Horizontal)), m_footprint(plainLabel()),
      m_cubesPerWave(new CountBox(tr("Cubes a wave"), 1, 1e9))
{
    m_play->setAutoRaise(true);
    m_play->setToolTip(tr("Play the launch wave by wave"));
    m_play->setAccessibleName(m_play->toolTip());
    m_play->setObjectName(m_play->toolTip());
    m_slider->setAccessibleName(tr("Wave"));
    m_footprint->setObjectName("footprint");
    m_footprint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_cubesPerWave->setToolTip(tr("How many cubes (thread blocks) run at once. Choosing a target sets it."));

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(0);
    layout->addWidget(m_play, 0, 0);
    layout->addWidget(m_slider, 0, 1);
    layout->addWidget(m_cubesPerWave, 0, 2);
    layout->addWidget(new QLabel(tr("cubes a wave")), 0, 3);
    layout->addWidget(m_footprint, 1, 0, 1, 4);
    layout->setColumnStretch(1, 1);

    connect(m_play, &QToolButton::clicked, this, &WaveBar::togglePlaying);
    connect(&m_timer, &QTimer::timeout, this, &WaveBar::advance);
    connect(m_slider, &QSlider::valueChanged, this, &WaveBar::goToPosition);
    connect(m_cubesPerWave, &CountBox::valueChanged, this,
            [this] { m_state.setStyle(&MapStyle::cubesPerWave, m_cubesPerWave->count()); });
    connect(&state, &MapState::mapChanged, this, &WaveBar::refresh);
    connect(&state, &MapState::styleChanged, this, &WaveBar::refresh);
    connect(&m_job, &LatestJob::failed, this, [this](const Error& error) { m_footprint->setText(qs(error.cause())); });
    setPlaying(false);
    refresh();
}

void WaveBar::togglePlaying()
{
    setPlaying(!m_timer.isActive() && m_state.waveCount() > 0);
    if (m_timer.isActive())
        advance();
}

void WaveBar::hideEvent(QHideEvent*)
{
    setPlaying(false);
}

void WaveBar::setPlaying(bool playing)
{
    m_play->setIcon(glyphIcon(playing ? Glyph::Stop : Glyph::Play));
    if (playing)
        m_timer.start(std::clamp(playMilliseconds / m_slider->maximum(), playMilliseconds / mostFrames, 600));
    else
        m_timer.stop();
}

void WaveBar::goToPosition(int position)
{
    m_state.setStyle(&MapStyle::wave,
                     position > 0 ? std::optional((position - 1) * wavesPerPosition(m_state)) : std::nullopt);
}

void WaveBar::advance()
{
    const bool isOver = m_slider->value() == m_slider->maximum();
    if (isOver)
        setPlaying(false);
    m_slider->setValue(isOver ? 0 : m_slider->value() + std::max(m_slider->maximum() / mostFrames, 1));
}

void WaveBar::refresh()
{
    setEnabled(m_state.waveCount() > 0);
    const QSignalBlocker blocker(m_slider);
    const std::optional<std::uint64_t> wave = m_state.wave();
    m_slider->setMaximum(static_cast<int>(divideRoundingUp(m_state.waveCount(), wavesPerPosition(m_state))));
    m_slider->setValue(wave ? static_cast<int>(*wave / wavesPerPosition(m_state)) + 1 : 0);
    m_cubesPerWave->showCount(m_state.cubesPerWave());
    measure();
}

void WaveBar::measure()
{
    if (m_state.waveCount() == 0) {
        m_job.cancel();
        m_footprint->clear();
        return;
    }
    const std::optional<std::uint64_t> wave = m_state.wave();
    const std::uint64_t waves = m_state.waveCount();
    const QString subject = wave ? tr("Wave %1 of %2").arg(qs(groupDigits(*wave + 1)), qs(groupDigits(waves)))
                                 : tr("%1; the first").arg(qs(countOf(waves, "wave")));
    m_job.start(
        [map = m_state.map(), first = wave.value_or(0), cubes = m_state.cubesPerWave()](const Progress& progress) {
            return footprintText(map->launch(), footprintOf(*map, first * cubes, cubes, progress));
        },
        [this, subject](const std::string& footprint) {
            m_footprint->setText(tr("%1 touches %2").arg(subject, qs(footprint)));
        });
}

} // namespace ks::gui
