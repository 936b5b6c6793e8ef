#include "app/gui/results/tasks.h"

namespace ks::gui {

void Tasks::startAndReport(std::function<QString()> work)
{
    start(std::move(work), [this](const QString& text) { emit reported(Tone::Good, text); });
}

LatestJob& Tasks::newJob()
{
    auto* job = new LatestJob(this);
    connect(job, &LatestJob::failed, this, [this](const Error& error) { emit reported(Tone::Bad, error.what()); });
    connect(job, &LatestJob::runningChanged, job, [job](bool running) {
        if (!running)
            job->deleteLater();
    });
    return *job;
}

} // namespace ks::gui
