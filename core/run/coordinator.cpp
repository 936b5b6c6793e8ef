#include "core/run/coordinator.h"

#include "core/run/sweep/fleet.h"
#include "core/run/sweep/sweep.h"

#include <algorithm>

namespace ks {
namespace {

using namespace std::chrono_literals;
using Clock = Sweep::Clock;

/// A resolver for each size, or why the back end has none.
struct BackEndJobs {
    std::vector<std::shared_ptr<const JobResolver>> resolvers;
    std::optional<Error> error;
};

/// Reads all of the user's files before any worker starts. A back end's mistake counts only once a device needs it.
std::map<std::string, BackEndJobs> resolveBackEnds(std::span<const Rows> sizes)
{
    const auto files = std::make_shared<FileSnapshot>();
    std::map<std::string, BackEndJobs> backEnds;
    for (const std::string& name : runnableBackEnds(*sizes.front()->spec())) {
        BackEndJobs& backEnd = backEnds[name];
        try {
            for (const Rows& rows : sizes)
                backEnd.resolvers.emplace_back(std::make_shared<const JobResolver>(rows->spec(), name, files))
                    ->refuseIdleDimensions();
        } catch (const Error& error) {
            backEnd.error = error;
        }
    }
    if (std::ranges::all_of(backEnds, [](const auto& backEnd) { return backEnd.second.error.has_value(); }))
        throw Error(*backEnds.begin()->second.error);
    return backEnds;
}

/// One crew's way through the sizes.
struct Course {
    Course(Crew& workers, CompileCache& cache) : crew(workers), binaries(workers, cache) {}

    Crew& crew;
    Binaries binaries;
    std::list<Sweep> sweeps;
    Clock::time_point began = Clock::now();
    bool isDone = false;
};

class Coordinator {
public:
    Coordinator(std::span<const Rows> sizes, const RunOptions& options, RunListener& listener, std::stop_token stop)
        : m_sizes(sizes), m_options(options), m_listener(listener), m_stop(std::move(stop)),
          m_backEnds(resolveBackEnds(sizes)), m_store(options.store),
          m_fleet(options, backEndsOf(*sizes.front()->spec()), m_mailbox, listener)
    {}

    void run()
    {
        std::exception_ptr failure;
        const auto attempt = [&failure](const auto& action) {
            try {
                action();
                return true;
            } catch (...) {
                failure = failure ? failure : std::current_exception();
                return false;
            }
        };
        attempt([this] {
            while (!m_stop.stop_requested() && step()) {
            }
        });

        // However the run ends, what the workers had finished goes to the store.
        m_fleet.dismiss();
        while (!attempt([this] { m_mailbox->deliver(); })) {
        }
        for (Course& course : m_courses) {
            for (Sweep& sweep : course.sweeps)
                attempt([&sweep] { sweep.commit(); });
        }
        if (failure)
            std::rethrow_exception(failure);
    }

private:
    bool step()
    {
        // Asked before the crews are, so that a worker that answers in between is not missed.
        const auto awaited = m_fleet.awaitedAddress();
        for (const auto crews = m_fleet.crews(); m_courses.size() < crews.size();)
            m_courses.emplace_back(*crews[m_courses.size()], m_cache);
        const bool mayGoOn = awaited || std::ranges::any_of(m_courses, [this](const Course& course) {
                                 return !course.isDone && m_fleet.canServe(course.crew);
                             });
        m_mailbox->deliver();
        if (!mayGoOn) {
            if (m_courses.empty() || !std::ranges::all_of(m_courses, &Course::isDone))
                throw Error(whyNoDevice());
            return false;
        }

        bool hasMoreToDo = false;
        for (Course& course : m_courses)
            hasMoreToDo |= !course.isDone && advance(course);
        m_listener.progressed(progress(awaited));
        if (!hasMoreToDo)
            m_mailbox->wait(m_stop, 100ms);
        return true;
    }

    /// True where there is more to do at once.
    bool advance(Course& course)
    {
        const auto state = course.sweeps.empty() ? Sweep::State::Done : course.sweeps.back().advance();
        if (state == Sweep::State::Done && course.sweeps.size() < m_sizes.size()) {
            beginSweep(course);
        } else if (state == Sweep::State::Done) {
            course.isDone = true;
            course.crew.queue.close();
        }
        return state != Sweep::State::Waiting;
    }

    void beginSweep(Course& course)
    {
        const BackEndJobs& backEnd = m_backEnds.at(course.crew.setup.backEnd);
        if (backEnd.error)
            throw Error(*backEnd.error);
        const std::size_t size = course.sweeps.size();
        const Rows& rows = m_sizes[size];
        RunSetup setup = course.crew.setup;
        setup.constants = rows->spec()->constants;
        setup.sourceHash = backEnd.resolvers[size]->sourceHash();

        auto timeBudget = budgetLeft(course);
        if (timeBudget)
            *timeBudget /= static_cast<double>(m_sizes.size() - size);
        course.sweeps.emplace_back(SweepContext{m_options, m_store, m_listener, course.crew, course.binaries,
                                                SetupJobs(backEnd.resolvers[size], setup),
                                                Ledger(setup, *rows, m_store, m_listener)},
                                   rows, timeBudget, Progress{.stop = m_stop});
    }

    std::optional<Seconds> budgetLeft(const Course& course) const
    {
        if (!m_options.timeBudget)
            return std::nullopt;
        return std::max<Seconds>(*m_options.timeBudget - (Clock::now() - course.began), Seconds(0));
    }

    RunProgress progressOf(const Course& course) const
    {
        RunProgress sum;
        for (const Sweep& sweep : course.sweeps)
            addTo(sum, sweep.progress());
        for (const Rows& rows : m_sizes.subspan(course.sweeps.size()))
            sum.total += m_options.limited(rows->count());

        sum.timeLeft = budgetLeft(course);
        if (const double measured = (sum.done - sum.reused).toDouble(); measured > 0) {
            const Seconds estimate = (Clock::now() - course.began) * ((sum.total - sum.done).toDouble() / measured);
            sum.timeLeft = std::min(estimate, sum.timeLeft.value_or(estimate));
        }
        return sum;
    }

    RunProgress progress(const std::optional<std::string>& awaited) const
    {
        RunProgress sum;
        for (const Course& course : m_courses)
            addTo(sum, progressOf(course));
        for (const Rows& rows : m_courses.empty() ? m_sizes : m_sizes.first(0))
            sum.total += m_options.limited(rows->count());
        if (awaited && sum.activity.empty())
            sum.activity = "Waiting for " + (awaited->empty() ? "the device" : *awaited);
        return sum;
    }

    static void addTo(RunProgress& sum, const RunProgress& part)
    {
        sum.done += part.done;
        sum.total += part.total;
        sum.failed += part.failed;
        sum.reused += part.reused;
        sum.timeLeft = std::max(sum.timeLeft, part.timeLeft);
        if (!part.activity.empty())
            sum.activity = part.activity;
    }

    std::string whyNoDevice() const
    {
        if (m_courses.empty())
            return m_fleet.lastFailure();
        const std::string why = m_fleet.lastFailure();
        const auto stranded = std::ranges::find(m_courses, false, &Course::isDone);
        return "no worker is left on " + stranded->crew.setup.device + (why.empty() ? "" : " (" + why + ")") +
               "; the results so far are stored, and running again resumes";
    }

    std::span<const Rows> m_sizes;
    const RunOptions& m_options;
    RunListener& m_listener;
    std::stop_token m_stop;
    std::map<std::string, BackEndJobs> m_backEnds;
    Store m_store;
    CompileCache m_cache;
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>();
    Fleet m_fleet;
    std::list<Course> m_courses;
};

} // namespace

void measureRows(std::span<const Rows> sizes, const RunOptions& options, RunListener& listener,
                 const std::stop_token& stop)
{
    Coordinator(sizes, options, listener, stop).run();
}

} // namespace ks
