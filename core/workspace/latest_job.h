#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"

#include <QObject>

#include <memory>

namespace ks {

/// Runs work off its owner's thread. The newest request wins: starting cancels what came before and drops its answer.
class LatestJob : public QObject {
    Q_OBJECT

public:
    explicit LatestJob(QObject* parent = nullptr);
    ~LatestJob() override;

    /// `work(const Progress&)` may outlive this object, so it captures by value. `done(result)` runs on our thread.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> std::function<void()> {
            return [done, result = work(progress)]() mutable { done(std::move(result)); };
        });
    }

    void cancel();
    bool isRunning() const { return m_link != nullptr; }
    /// Whether any job of the program has yet to answer.
    static bool isAnyRunning();

signals:
    void runningChanged(bool running);
    void progressed(double fraction);
    void failed(const ks::Error& error);

private:
    struct Link;

    void launch(std::function<std::function<void()>(const Progress&)> work);
    void detach();

    std::shared_ptr<Link> m_link;
};

} // namespace ks
