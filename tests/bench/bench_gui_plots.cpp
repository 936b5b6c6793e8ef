// How long the Profile and Results pages hold the UI thread at 100,000 results, against one 60 Hz frame.
// Times are the UI thread's CPU time, so that a busy machine moves them little.

#include "app/gui/common/theme.h"
#include "app/gui/profile/profile_page.h"
#include "app/gui/results/results_page.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"
#include "tests/gui/invented_run.h"
#include "tests/support/fixtures.h"

#include <QApplication>
#include <QThread>

#include <fmt/core.h>

#include <ctime>
#include <random>

using namespace ks;
using namespace ks::gui;

namespace {

constexpr double frameMilliseconds = 1000.0 / 60;

double threadMilliseconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// Notes how long each event keeps the application from the user's input.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        if (QThread::currentThread() != thread() || m_inEvent)
            return QApplication::notify(receiver, event);
        m_inEvent = true;
        const double start = threadMilliseconds();
        const bool handled = QApplication::notify(receiver, event);
        m_longest = std::max(m_longest, threadMilliseconds() - start);
        m_inEvent = false;
        return handled;
    }

    /// The longest event from `act` until the page is at rest.
    double longestPause(const std::function<void()>& act, const std::function<bool()>& isBusy)
    {
        const double start = threadMilliseconds();
        act();
        m_longest = threadMilliseconds() - start;
        do
            QTest::qWait(30);
        while (isBusy());
        QTest::qWait(30);
        return m_longest;
    }

private:
    bool m_inEvent = false;
    double m_longest = 0;
};

RunRecord hundredThousandResults()
{
    std::vector<Dimension> dimensions;
    for (const char* name : {"a", "b", "c", "d", "e"})
        dimensions.push_back({name, {1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L}});
    std::mt19937 random(1);
    std::lognormal_distribution<double> noise(0, 0.5);
    return test::inventedRun("an invented GPU", dimensions, [&](Result& result) {
        const bool fails = random() % 20 == 0;
        result.measurement =
            fails ? Measurement{.status = Status::Wrong} : test::timedAt((1 + result.config[4]) * noise(random));
        result.flops = 1e9;
        result.bytes = 1e7 * (1 + result.config[3]);
    });
}

void report(const char* what, double pause)
{
    fmt::print("{:<34} {:6.1f} ms  {:5.2f} frames\n", what, pause, pause / frameMilliseconds);
}

} // namespace

int main(int argc, char** argv)
{
    const test::ScratchHome home;
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // The offscreen platform warns of each window.
    TimedApplication application(argc, argv);
    applyTheme(Theme::Light);

    Workspace workspace;
    Profiler profiler(workspace);
    ProfilePage profile(workspace, profiler);
    ResultsPage results(workspace, profiler);
    const auto isBusy = [&] {
        return workspace.isBusy() || profiler.isRunning() || profile.isBusy() || results.isBusy();
    };
    const auto file = test::saveRun(hundredThousandResults(), home.path("run.json"));
    application.longestPause([&] { workspace.open({file}); }, isBusy);

    const auto redraw = [&](const char* what) {
        std::array<double, 9> pauses{};
        std::uint64_t row = 0;
        for (double& pause : pauses)
            pause = application.longestPause([&] { workspace.setCurrentConfig(workspace.rows()->at(row += 9973)); },
                                             isBusy);
        std::ranges::sort(pauses);
        report(what, pauses[pauses.size() / 2]);
    };

    fmt::print(
        "The longest pause of the UI thread in a full redraw at 100,000 results, median of 9. Target: 1 frame.\n");
    profile.resize(1000, 700);
    profile.show();
    redraw("Profile");
    profile.hide();
    results.resize(profile.size());
    results.show();
    int view = 0;
    for (const char* name : {"Results: answer", "Results: scatter", "Results: heat map", "Results: parallel",
                             "Results: effects", "Results: roofline"}) {
        results.showView(ResultsPage::View{view++});
        redraw(name);
    }

    fmt::print("The longest pause while all 100,000 arrive in a replay.\n");
    results.showView(ResultsPage::View::Answer);
    report("Results: answer", application.longestPause([&] { profiler.start(workspace.rows()); }, isBusy));
    results.hide();
    profile.show();
    report("Profile", application.longestPause([&] { profiler.start(workspace.rows()); }, isBusy));
}
