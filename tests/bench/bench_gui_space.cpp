// Times the window's table against its two targets, by the wall clock, from the request to the painted answer.
// Takes specs as arguments, or else every space among the real cases. Needs no display.
#include "app/gui/space/config_table.h"
#include "app/gui/space/row_scroll_bar.h"
#include "app/gui/window/appearance.h"
#include "app/gui/window/main_window.h"
#include "core/space/row_shuffle.h"
#include "tests/support/fixtures.h"

#include <QApplication>
#include <QElapsedTimer>

#include <fmt/core.h>

using namespace ks;
using namespace ks::gui;

namespace {

constexpr double frameMilliseconds = 1000.0 / 60;
constexpr double filterMilliseconds = 100;

double millisecondsToShow(const std::function<void()>& request)
{
    QElapsedTimer clock;
    clock.start();
    request();
    while (LatestJob::isAnyRunning())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::processEvents();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Filters of one, two and three dimensions, drawn at random so that they cross the index's groups.
std::vector<std::string> randomFilters(const Rows& rows, std::mt19937_64& random)
{
    const auto& dimensions = rows->spec()->dimensions;
    std::vector<std::size_t> varied;
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
        if (dimensions[i].values.size() > 1 && toNumber(dimensions[i].values.front()))
            varied.push_back(i);
    }
    std::vector<std::string> filters;
    for (int round = 0; round < 5 && varied.size() >= 3; ++round) {
        std::ranges::shuffle(varied, random);
        const Config row = rows->pick(randomBelow(rows->count(), random));
        const auto name = [&](int i) { return dimensions[varied[i]].name; };
        const auto value = [&](int i) { return toText(dimensions[varied[i]].values[row[varied[i]]]); };
        filters.push_back(fmt::format("{} >= {}", name(0), value(0)));
        filters.push_back(fmt::format("{} * {} <= {} * {}", name(0), name(1), value(0), value(1)));
        filters.push_back(fmt::format("{} + {} > {} or {} == {}", name(0), name(1), name(2), name(2), value(2)));
    }
    return filters;
}

std::string medianAndWorst(std::vector<double> times, double target)
{
    if (times.empty())
        return "none";
    std::ranges::sort(times);
    return fmt::format("{:5.1f} ms, worst {:5.1f} ({:.2f} of the target)", times[times.size() / 2], times.back(),
                       times.back() / target);
}

void timeSpace(MainWindow& window, const std::filesystem::path& spec)
{
    Workspace& workspace = window.workspace();
    const double opening = millisecondsToShow([&] { workspace.open({spec}); });
    const Rows rows = workspace.rows();
    RowScrollBar* scrollBar = window.findChild<ConfigTable*>("configs")->rowScrollBar();
    std::mt19937_64 random(1);
    std::vector<double> jumps(30);
    for (double& time : jumps)
        time = millisecondsToShow([&] { scrollBar->scrollTo(randomBelow(rows->count(), random)); });
    std::vector<double> filterings;
    for (const std::string& filter : randomFilters(rows, random))
        filterings.push_back(millisecondsToShow([&] { workspace.setFilter(filter); }));
    fmt::print("{:<14} open {:6.1f} ms   jump {}   filter {}\n", rows->spec()->name, opening,
               medianAndWorst(jumps, frameMilliseconds), medianAndWorst(filterings, filterMilliseconds));
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const test::ScratchHome home;
    const QApplication application(argc, argv);
    setUpApplication();
    std::set<std::filesystem::path> specs(argv + 1, argv + argc);
    if (specs.empty())
        specs.insert(std::filesystem::directory_iterator(test::casesFolder() / "spaces"), {});

    MainWindow window;
    window.resize(1920, 1080);
    millisecondsToShow([&] { window.show(); });
    fmt::print("Medians. Targets: a jump within {:.1f} ms; a filter with all value counts within {} ms.\n",
               frameMilliseconds, filterMilliseconds);
    for (const auto& spec : specs)
        timeSpace(window, spec);
}
