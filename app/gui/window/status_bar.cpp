#include "app/gui/window/status_bar.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

#include <QLabel>
#include <QProgressBar>

namespace ks::gui {
namespace {

constexpr int barSteps = 1000;

} // namespace

StatusBar::StatusBar(Workspace& workspace, Profiler& profiler, QWidget* parent)
    : QStatusBar(parent), m_workspace(workspace), m_profiler(profiler), m_counts(plainLabel()),
      m_activity(plainLabel()), m_bar(new QProgressBar)
{
    m_counts->setObjectName("counts");
    m_counts->setIndent(6);
    m_counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bar->setFixedSize(160, 10);
    m_bar->setTextVisible(false);
    addWidget(m_counts, 1);
    addPermanentWidget(m_activity);
    addPermanentWidget(m_bar);
    m_grace.setInterval(200);
    m_grace.setSingleShot(true);

    connect(&workspace, &Workspace::rowsChanged, this, &StatusBar::showCounts);
    connect(&workspace, &Workspace::selectionChanged, this, &StatusBar::showCounts);
    connect(&workspace, &Workspace::busyChanged, this, [this] {
        m_queryFraction.reset();
        m_grace.start();
        showActivity();
    });
    connect(&workspace, &Workspace::progressed, this, [this](double fraction) {
        m_queryFraction = fraction;
        showActivity();
    });
    connect(&m_grace, &QTimer::timeout, this, &StatusBar::showActivity);
    connect(&profiler, &Profiler::runningChanged, this, &StatusBar::showActivity);
    connect(&profiler, &Profiler::progressChanged, this, &StatusBar::showActivity);
    showActivity();
}

void StatusBar::showCounts()
{
    const Document& document = *m_workspace.document();
    QString text = qs(countOf(document.rows->count(), "config"));
    if (!m_workspace.appliedFilter().empty())
        text = tr("%1 of %2").arg(qs(groupDigits(m_workspace.rows()->count())), text);
    if (const Count raw = rawSize(*document.spec); raw != document.rows->count())
        text += (document.recording ? tr(" recorded (of %1 combinations)") : tr(" (%1 before constraints)"))
                    .arg(qs(formatCount(raw)));
    if (const Rows& selection = m_workspace.selection())
        text += tr("  ·  %1 selected").arg(qs(groupDigits(selection->count())));
    m_counts->setText(text);
}

void StatusBar::showActivity()
{
    std::optional<double> fraction;
    if (m_profiler.isRunning()) {
        const RunProgress& progress = m_profiler.progress();
        QString text = tr("%1 of %2").arg(qs(formatCount(progress.done)), qs(formatCount(progress.total)));
        if (const auto spec = m_profiler.runningSpec())
            text.prepend(qs(spec->name) + ": ");
        if (progress.timeLeft)
            text += tr("  ·  about %1 left").arg(qs(formatSeconds(progress.timeLeft->count())));
        m_activity->setText(text);
        fraction =
            progress.total > 0 ? std::optional(progress.done.toDouble() / progress.total.toDouble()) : std::nullopt;
    } else if (m_workspace.isBusy() && !m_grace.isActive()) {
        m_activity->setText(tr("Working…"));
        fraction = m_queryFraction;
    } else {
        m_activity->clear();
    }
    m_bar->setVisible(!m_activity->text().isEmpty());
    m_bar->setMaximum(fraction ? barSteps : 0);
    m_bar->setValue(qRound(fraction.value_or(0) * barSteps));
}

} // namespace ks::gui
