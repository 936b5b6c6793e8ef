#pragma once

#include "app/gui/common/theme.h"
#include "core/workspace/latest_job.h"

namespace ks::gui {

/// Reads and writes files off the UI thread. Unlike with one LatestJob, a later task never drops an earlier one.
class Tasks : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        newJob().start([work = std::move(work)](const Progress&) { return work(); }, std::move(done));
    }

    /// `work` gives a sentence on what it did.
    void startAndReport(std::function<QString()> work);

signals:
    void reported(ks::gui::Tone tone, const QString& text);

private:
    LatestJob& newJob();
};

} // namespace ks::gui
