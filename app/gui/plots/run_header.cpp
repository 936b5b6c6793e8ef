#include "app/gui/plots/run_header.h"

#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "core/results/labels.h"
#include "core/workspace/profiler.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace ks::gui {
namespace {

QStringList choicesFor(const std::vector<SharedRun>& records)
{
    QStringList choices;
    for (const SharedRun& record : records) {
        const auto differsInMethod = [&](const SharedRun& other) {
            return other->setup != record->setup && titleOf(*other) == titleOf(*record);
        };
        const QString choice = std::ranges::any_of(records, differsInMethod) ? provenanceOf(*record) : titleOf(*record);
        // Only a replay repeats a set-up: that of its recording.
        const bool isReplay = record != records.front() && record->setup == records.front()->setup;
        choices << (isReplay ? RunHeader::tr("Replay of %1").arg(choice) : choice);
    }
    return choices;
}

} // namespace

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
    const std::vector<SharedRun>& runs = m_profiler.records();
    const auto shown = std::ranges::find(runs, run) - runs.begin();
    const bool isOther = run && shown == std::ssize(runs);
    QStringList choices = choicesFor(runs);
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
