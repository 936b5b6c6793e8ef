#include "core/workspace/latest_job.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <atomic>
#include <mutex>

namespace ks {
namespace {

/// Wider than the machine, so that a long scan never keeps a quick answer waiting for a thread.
QThreadPool& jobPool()
{
    static QPointer<QThreadPool> pool;
    if (!pool) {
        pool = new QThreadPool(QCoreApplication::instance());
        pool->setMaxThreadCount(32);
    }
    return *pool;
}

std::atomic<int> runningJobs = 0;

} // namespace

/// One request's way back to its job, cut when the request is superseded.
struct LatestJob::Link : std::enable_shared_from_this<Link> {
    std::mutex mutex;
    LatestJob* job = nullptr;
    std::stop_source stop;

    void post(std::function<void(LatestJob&)> call)
    {
        const std::scoped_lock lock(mutex);
        if (!job)
            return;
        auto deliver = [self = shared_from_this(), call = std::move(call)] {
            if (self->job)
                call(*self->job);
        };
        QMetaObject::invokeMethod(job, std::move(deliver), Qt::QueuedConnection);
    }

    void finish(std::function<void(LatestJob&)> call)
    {
        post([call = std::move(call)](LatestJob& owner) {
            const QPointer<LatestJob> alive(&owner);
            owner.detach();
            call(owner);
            if (alive && !owner.isRunning())
                emit owner.runningChanged(false);
        });
    }

    void fail(const Error& error)
    {
        finish([error](LatestJob& owner) { emit owner.failed(error); });
    }
};

LatestJob::LatestJob(QObject* parent) : QObject(parent) {}

LatestJob::~LatestJob()
{
    detach();
}

bool LatestJob::isAnyRunning()
{
    return runningJobs > 0;
}

void LatestJob::cancel()
{
    if (!isRunning())
        return;
    detach();
    emit runningChanged(false);
}

void LatestJob::launch(std::function<std::function<void()>(const Progress&)> work)
{
    detach();
    m_link = std::make_shared<Link>();
    m_link->job = this;
    ++runningJobs;
    jobPool().start([link = m_link, work = std::move(work)] {
        auto report = [&link, shownPercent = -1](double fraction) mutable {
            if (const int percent = static_cast<int>(fraction * 100); std::exchange(shownPercent, percent) != percent)
                link->post([fraction](LatestJob& owner) { emit owner.progressed(fraction); });
        };
        try {
            link->finish([done = work({link->stop.get_token(), report})](LatestJob&) { done(); });
        } catch (const Cancelled&) {
            return;
        } catch (const Error& error) {
            link->fail(error);
        } catch (const std::bad_alloc&) {
            link->fail(Error("out of memory"));
        } catch (const std::exception& error) {
            link->fail(Error(error.what()));
        }
    });
    emit runningChanged(true);
}

void LatestJob::detach()
{
    if (const auto link = std::exchange(m_link, nullptr)) {
        const std::scoped_lock lock(link->mutex);
        link->job = nullptr;
        --runningJobs;
        link->stop.request_stop();
    }
}

} // namespace ks
