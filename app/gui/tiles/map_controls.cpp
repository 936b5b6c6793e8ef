#include "app/gui/tiles/map_controls.h"

#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/count_box.h"
#include "core/tile/decode.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolTip>

namespace ks::gui {
namespace {

QComboBox* namedCombo(const QString& name)
{
    auto* combo = new QComboBox;
    combo->setObjectName(name);
    combo->setAccessibleName(name);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return combo;
}

} // namespace

MapControls::MapControls(MapState& state)
    : m_state(state), m_coloring(namedCombo(tr("Colour"))), m_path(new QCheckBox(tr("Path"))),
      m_hint(paragraph(Voice::Quiet, tr("Scroll to zoom, drag to pan"))), m_goTo(new QLineEdit),
      m_sliceRow(new QWidget), m_across(namedCombo(tr("Axis across"))), m_down(namedCombo(tr("Axis down")))
{
    m_path->setToolTip(tr("Draw the order in which blocks are taken, once they are large enough to see"));
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(false);
    m_goTo->setObjectName("goTo");
    m_goTo->setAccessibleName(tr("Go to a tile or plane"));
    m_goTo->setPlaceholderText(tr("Go to tile 4,2 or plane 17"));
    m_goTo->setMaximumWidth(250);

    auto* styleRow = new QHBoxLayout;
    styleRow->addWidget(new QLabel(tr("Colour by")));
    styleRow->addWidget(m_coloring);
    styleRow->addWidget(m_path);
    styleRow->addWidget(m_hint, 1);
    styleRow->addWidget(m_goTo, 1);

    auto* sliceRow = new QHBoxLayout(m_sliceRow);
    sliceRow->setContentsMargins({});
    for (QWidget* widget : std::initializer_list<QWidget*>{new QLabel(tr("Show")), m_across, new QLabel("×"), m_down,
                                                           new QLabel(tr("at"))})
        sliceRow->addWidget(widget);
    for (std::size_t axis = 0; axis < maxTileAxes; ++axis) {
        auto* cut = m_cuts.emplace_back(new CountBox(tr("Slice of axis %1").arg(axis), 0));
        sliceRow->addWidget(cut);
        connect(cut, &CountBox::valueChanged, this, [this, axis](double index) {
            Slice slice = m_state.slice();
            slice.at[axis] = static_cast<std::int64_t>(index);
            m_state.setSlice(slice);
        });
    }
    sliceRow->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(styleRow);
    layout->addWidget(m_sliceRow);

    connect(m_coloring, &QComboBox::activated, this,
            [this](int index) { m_state.setStyle(&MapStyle::coloring, static_cast<Coloring>(index)); });
    connect(m_path, &QCheckBox::clicked, this, [this](bool shown) { m_state.setStyle(&MapStyle::showsPath, shown); });
    connect(m_goTo, &QLineEdit::returnPressed, this, &MapControls::goTo);
    connect(m_across, &QComboBox::activated, this,
            [this](int axis) { chooseAxis(&Slice::across, &Slice::down, axis); });
    connect(m_down, &QComboBox::activated, this, [this](int axis) { chooseAxis(&Slice::down, &Slice::across, axis); });
    connect(&state, &MapState::styleChanged, this, &MapControls::showStyle);
    connect(&state, &MapState::mapChanged, this, &MapControls::showAxes);
    connect(&state, &MapState::sliceChanged, this, &MapControls::showSlice);
    showAxes();
}

void MapControls::focusGoTo()
{
    m_goTo->setFocus();
    m_goTo->selectAll();
}

void MapControls::nextColoring()
{
    m_state.setStyle(&MapStyle::coloring,
                     static_cast<Coloring>((m_coloring->currentIndex() + 1) % m_coloring->count()));
}

void MapControls::resizeEvent(QResizeEvent*)
{
    m_hint->setVisible((width() - m_path->geometry().right()) / 2 > m_hint->sizeHint().width() + 16);
}

void MapControls::goTo()
{
    const TileLaunch& launch = m_state.map()->launch();
    QString text = m_goTo->text().trimmed().toLower();
    const auto takesWord = [&text](const QString& word) {
        const bool has = text.startsWith(word);
        text.remove(0, has ? word.size() : 0);
        return has;
    };
    try {
        if (takesWord("tile") || (!takesWord("plane") && !takesWord(qs(takerOf(launch))) && text.contains(',')))
            m_state.pick(m_state.spotOf(parseTile(launch, text.toStdString())));
        else
            m_state.pick(m_state.spotOf(Turn{parsePlane(launch, text.remove(',').toStdString())}));
        QToolTip::hideText();
        emit wentTo();
    } catch (const Error& error) {
        QToolTip::showText(m_goTo->mapToGlobal(m_goTo->rect().bottomLeft()), plainToolTip(qs(error.cause())), m_goTo);
    }
}

void MapControls::showStyle()
{
    m_coloring->setCurrentIndex(static_cast<int>(m_state.coloring()));
    m_path->setChecked(m_state.style().showsPath);
}

void MapControls::showAxes()
{
    setEnabled(m_state.map() != nullptr);
    m_coloring->clear();
    m_coloring->addItems({tr("launch order"), tr("cube"), tr("plane"), tr("wave")});
    if (m_state.trace() && m_state.trace()->lastStamp())
        m_coloring->addItems({tr("SM"), tr("start time")});
    showStyle();

    m_sliceRow->setVisible(m_state.map() && m_state.map()->launch().rank() > 2);
    if (!m_state.map())
        return;
    for (QComboBox* combo : {m_across, m_down}) {
        combo->clear();
        for (const PlanAxis& axis : m_state.map()->launch().plan.axes)
            combo->addItem(qs(axis.name));
    }
    showSlice();
}

void MapControls::showSlice()
{
    const Slice& slice = m_state.slice();
    const TileLaunch& launch = m_state.map()->launch();
    m_across->setCurrentIndex(static_cast<int>(slice.across));
    m_down->setCurrentIndex(static_cast<int>(slice.down));
    for (std::size_t axis = 0; axis < m_cuts.size(); ++axis) {
        CountBox* cut = m_cuts[axis];
        cut->setVisible(axis < launch.rank() && axis != slice.across && axis != slice.down);
        if (cut->isHidden())
            continue;
        const QSignalBlocker blocker(cut);
        const IndexRange reach = m_state.map()->reachAlong(axis);
        cut->setPrefix(qs(launch.plan.axes[axis].name + "="));
        cut->setRange(static_cast<double>(reach.begin), static_cast<double>(reach.end - 1));
        cut->setValue(static_cast<double>(slice.at[axis]));
    }
}

void MapControls::chooseAxis(std::size_t Slice::* side, std::size_t Slice::* otherSide, int axis)
{
    Slice slice = m_state.slice();
    const std::size_t before = std::exchange(slice.*side, axis);
    if (slice.*otherSide == slice.*side)
        slice.*otherSide = before;
    m_state.setSlice(slice);
}

} // namespace ks::gui
