#include "app/gui/plots/run_header.h"

#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "core/results/labels.h"
#include "core/workspace/profiler.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace ks::gui {

RunHeader::RunHeader(Profiler& profiler, QWidget* parent)
    : QWidget(parent), m_profiler(profiler), m_title(paragraph(Voice::Strong)), m_chooser(new QComboBox),
      m_method(paragraph(Voice::Quiet))
{
    m_chooser->setAccessibleName(tr("Device and problem size"));
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_chooser->setMinimumContentsLength(20);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(m_title);
    layout->addWidget(m_chooser);
    layout->addWidget(m_method);
    showRun(nullptr);

    connect(m_chooser, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(m_profiler.records())) {
            m_profiler.setCurrentRecord(index);
            emit recordChosen();
        }
    });
}

void RunHeader::showRun(const SharedRun& run)
{
    std::vector<SharedRun> runs = m_profiler.records();
    const auto shown = std::ranges::find(runs, run) - runs.begin();
    const bool isOther = run && shown == std::ssize(runs);
    QStringList choices;
    // Records of one device and size differ in their method, such as a cold and a warm cache.
    for (const SharedRun& record : runs) {
        const auto isAlike = [&](const SharedRun& other) { return titleOf(*other) == titleOf(*record); };
        choices << (std::ranges::count_if(runs, isAlike) > 1 ? provenanceOf(*record) : titleOf(*record));
    }
    if (isOther)
        choices << tr("Stored run %1: %2").arg(run->id).arg(titleOf(*run));

    if (std::exchange(m_choices, choices) != choices) {
        m_chooser->clear();
        m_chooser->addItems(choices);
    }
    m_chooser->setCurrentIndex(static_cast<int>(shown));
    m_chooser->setHidden(choices.size() < 2);
    showText(*m_title, choices.size() == 1 ? choices.front() : QString());

    const bool isRecorded = run && !run->setup.recordedBy.empty();
    QString method = run ? qs(methodLabel(run->setup)) : QString();
    if (isRecorded && !isOther && m_profiler.isRunning())
        method = tr("replay: %1").arg(method);
    m_method->setForegroundRole(isRecorded ? QPalette::Link : QPalette::PlaceholderText);
    showText(*m_method, capitalized(method));
}

} // namespace ks::gui
