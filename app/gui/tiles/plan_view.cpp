#include "app/gui/tiles/plan_view.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/cube_canvas.h"
#include "app/gui/tiles/grid_canvas.h"
#include "app/gui/tiles/legend.h"
#include "app/gui/tiles/map_controls.h"
#include "app/gui/tiles/picture_file.h"
#include "app/gui/tiles/tile_canvas.h"
#include "app/gui/tiles/wave_bar.h"
#include "core/tile/decode.h"

#include <QBoxLayout>
#include <QEvent>
#include <QTextBrowser>
#include <QToolTip>

namespace ks::gui {
namespace {

/// Any narrower, and the tiles get all the room.
constexpr int narrowestWithSide = 560;
constexpr int decodeLines = 9;

QString sentence(const std::string& text)
{
    const QString words = qs(text);
    return words.left(1).toUpper() + words.mid(1) + '.';
}

QString tableOf(const std::vector<LabelledText>& lines, const QColor& labelColor)
{
    QString html = "<table cellspacing=0 cellpadding=0>";
    for (const auto& [label, text] : lines) {
        const QString shown = qs(text).toHtmlEscaped();
        html +=
            QString("<tr><td style='color:%1; padding-right:8px; white-space:pre'>%2</td><td>%3</td></tr>")
                .arg(labelColor.name(), qs(label).toHtmlEscaped(), label == "tile" ? "<b>" + shown + "</b>" : shown);
    }
    return html + "</table>";
}

} // namespace

PlanView::PlanView(QWidget* parent)
    : QWidget(parent), m_verdict(new Banner(Banner::Closing::ByOwner)), m_controls(new MapControls(m_state)),
      m_tiles(new TileCanvas(m_state)), m_side(new QWidget), m_grid(new GridCanvas(m_state)),
      m_decode(new QTextBrowser), m_waves(new WaveBar(m_state))
{
    m_verdict->setObjectName("verdict");
    m_decode->setObjectName("decode");
    m_decode->setAccessibleName(tr("The decode, step by step"));
    m_decode->setFrameShape(QFrame::NoFrame);
    m_decode->viewport()->setAutoFillBackground(false);
    m_decode->document()->setDocumentMargin(2);
    m_decode->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_decode->setMaximumHeight(decodeLines * (fontMetrics().lineSpacing() + 1) + 4);
    m_side->setMinimumWidth(230);
    m_side->setMaximumWidth(400);

    auto* side = new QVBoxLayout(m_side);
    side->setContentsMargins({});
    side->addWidget(m_grid, 5);
    side->addWidget(new CubeCanvas(m_state), 2);
    side->addWidget(m_decode, 6);
    auto* row = new QHBoxLayout;
    row->addWidget(m_tiles, 2);
    row->addWidget(m_side, 1);
    auto* legend = new MapLegend(m_state);
    for (QWidget* picture : std::initializer_list<QWidget*>{m_tiles, m_side, legend})
        markAsPicture(*picture);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_verdict);
    layout->addWidget(m_controls);
    layout->addLayout(row, 1);
    layout->addWidget(legend);
    layout->addWidget(m_waves);
    setMinimumWidth(340);

    connect(&m_state, &MapState::mapChanged, this, &PlanView::showVerdict);
    connect(&m_state, &MapState::spotChanged, this, &PlanView::showDecode);
    connect(m_controls, &MapControls::wentTo, m_tiles, &MapCanvas::closeInOnPick);
    connect(&m_job, &LatestJob::failed, this, &PlanView::showError);
    connect(&m_job, &LatestJob::progressed, this, [this](double fraction) {
        if (fraction > 0 && m_started.hasExpired(250))
            m_verdict->showMessage(Tone::Muted, tr("Checking every plane… %1%").arg(qRound(fraction * 100)));
    });
}

PlanView::~PlanView()
{
    // The children hold on to the state, which as a member would go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void PlanView::showPlan(const TilePlan& plan)
{
    showMap([plan](const Progress& progress) { return mapOf(plan, MapDetail::Holders, progress); });
}

void PlanView::showMap(std::function<std::shared_ptr<const TileMap>(const Progress&)> make)
{
    m_started.start();
    m_job.start(std::move(make), [this](std::shared_ptr<const TileMap> map) { m_state.setMap(std::move(map)); });
}

void PlanView::showMessage(const QString& text)
{
    m_job.cancel();
    m_state.setMap(nullptr);
    m_verdict->showMessage(Tone::Muted, text);
}

void PlanView::showError(const Error& error)
{
    m_state.setMap(nullptr);
    m_verdict->showMessage(Tone::Bad, qs(error.what()));
}

bool PlanView::isBusy() const
{
    return m_job.isRunning() || m_waves->isBusy();
}

void PlanView::goToNextFinding()
{
    const std::vector<Spot> findings = m_state.findings();
    if (findings.empty())
        return;
    const auto current = std::ranges::find(findings.rbegin(), findings.rend(), m_state.picked());
    m_state.pick(current == findings.rend() || current == findings.rbegin() ? findings.front() : *current.base());
    m_tiles->closeInOnPick();
}

void PlanView::resizeEvent(QResizeEvent*)
{
    m_side->setVisible(width() >= narrowestWithSide);
}

void PlanView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showDecode();
    QWidget::changeEvent(event);
}

void PlanView::showVerdict()
{
    if (!m_state.map())
        return;
    const TileMap& map = *m_state.map();
    QStringList sentences;
    if (!map.verdict().isFaulty())
        sentences.append(isFaulty(map) ? tr("No tile is missed or repeated.") : sentence(verdictText(map)));
    for (const auto& [label, text] : findingsOf(map))
        sentences.append(sentence(std::string(label).append(": ").append(text)));
    if (map.verdict().isFaulty() && m_state.trace() && m_state.trace()->departures().count == 0)
        sentences.append(tr("The kernel does just what the plan says."));
    const std::vector<std::string> warnings = warningsOf(map.launch());
    for (const std::string& warning : warnings)
        sentences.append(qs(warning));
    const Tone sound = map.launch().plan.isBareGrid ? Tone::Muted : Tone::Good;
    m_verdict->showMessage(isFaulty(map) ? Tone::Bad : warnings.empty() ? sound : Tone::Warning, sentences.join("  "));
    m_verdict->setToolTip(tableOf(summaryOf(map), toneColor(Tone::Muted, palette())));
}

void PlanView::showDecode()
{
    const auto& [turn, tile] = m_state.spot();
    if (!turn && !tile)
        return m_decode->clear();
    const QString table = tableOf(turn ? decodeOf(*m_state.map(), *turn) : decodeOf(*m_state.map(), *tile),
                                  toneColor(Tone::Muted, palette()));
    m_decode->setHtml(table);
    if (m_side->isHidden() && m_tiles->underMouse())
        QToolTip::showText(QCursor::pos(), table, m_tiles);
}

} // namespace ks::gui
