#include "app/gui/common/task_strip.h"

#include "core/workspace/latest_job.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace ks::gui {

TaskStrip::TaskStrip(const QString& title, LatestJob& job, QWidget* parent) : QWidget(parent)
{
    auto* bar = new QProgressBar;
    auto* cancel = new QPushButton(tr("Cancel"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 4);
    layout->addWidget(new QLabel(title));
    layout->addWidget(bar, 1);
    layout->addWidget(cancel);
    hide();

    auto* grace = new QTimer(this);
    grace->setInterval(200);
    grace->setSingleShot(true);
    connect(grace, &QTimer::timeout, this, [this, &job] { setVisible(job.isRunning()); });
    connect(cancel, &QPushButton::clicked, &job, &LatestJob::cancel);
    connect(&job, &LatestJob::progressed, bar, [bar](double fraction) { bar->setValue(qRound(fraction * 100)); });
    connect(&job, &LatestJob::runningChanged, this, [this, bar, grace] {
        hide();
        bar->setValue(0);
        grace->start();
    });
}

} // namespace ks::gui
