#include "app/gui/space/heat_map_view.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/space/heat_map.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace ks::gui {

HeatMapView::HeatMapView(Workspace& shown)
    : SpaceView(shown), m_across(new QComboBox), m_up(new QComboBox), m_map(new HeatMap)
{
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 0, 8, 4);
    controls->setSpacing(6);
    for (const auto& [title, chooser] : {std::pair(tr("Across"), m_across), std::pair(tr("Up"), m_up)}) {
        chooser->setAccessibleName(title);
        chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        controls->addWidget(new QLabel(title));
        controls->addWidget(chooser);
        connect(chooser, &QComboBox::activated, this, &HeatMapView::showRows);
    }
    auto* hint = new QLabel(tr("Click a cell to filter"));
    hint->setEnabled(false);
    controls->addWidget(hint, 1, Qt::AlignRight);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_map, 1);

    connect(&shown, &Workspace::documentChanged, this, &HeatMapView::offerDimensions);
    connect(m_map, &HeatMap::picked, &shown, &Workspace::addFilter);
    connect(&m_counting, &LatestJob::failed, this,
            [this](const Error& error) { m_map->showMessage(qs(error.cause())); });
}

void HeatMapView::offerDimensions()
{
    const auto& dimensions = workspace().document()->spec->dimensions;
    for (QComboBox* chooser : {m_across, m_up}) {
        const QString before = chooser->currentText();
        chooser->clear();
        for (std::size_t i = 0; i < dimensions.size(); ++i) {
            if (dimensions[i].values.size() > 1)
                chooser->addItem(qs(dimensions[i].name), static_cast<int>(i));
        }
        const int kept = chooser->findText(before);
        chooser->setCurrentIndex(kept >= 0 ? kept : chooser->count() - (chooser == m_across ? 2 : 1));
    }
}

void HeatMapView::showRows()
{
    if (m_across->currentIndex() < 0 || m_across->currentIndex() == m_up->currentIndex()) {
        m_counting.cancel();
        m_map->showMessage(tr("A heat map needs two different dimensions with several values."));
        return;
    }
    const Rows rows = workspace().rows();
    const std::size_t x = m_across->currentData().toInt();
    const std::size_t y = m_up->currentData().toInt();
    m_counting.start([=](const Progress& progress) { return pairCounts(rows, x, y, progress); },
                     [=, this](PairCounts counts) { m_map->showCounts(rows->spec(), x, y, std::move(counts)); });
}

} // namespace ks::gui
