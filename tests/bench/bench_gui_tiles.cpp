// Times the tile map against its two targets, in CPU time of all threads. Needs no display.
#include "app/gui/common/theme.h"
#include "app/gui/tiles/plan_view.h"
#include "app/gui/tiles/tile_canvas.h"
#include "core/spec/toml_spec.h"
#include "core/tile/spec_plan.h"

#include <QApplication>

#include <fmt/core.h>

#include <ctime>

using namespace ks;
using namespace ks::gui;

namespace {

constexpr double frameMilliseconds = 1000.0 / 60;
constexpr double targetPlanesPerSecond = 20e6;

double medianMilliseconds(const std::function<void()>& action)
{
    std::array<double, 5> times{};
    for (double& time : times) {
        const std::clock_t start = std::clock();
        action();
        time = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

bool reportFrame(std::string_view what, double milliseconds)
{
    fmt::print("{:<58} {:6.1f} ms  {:4.2f} of a 60 Hz frame (target: at most 1)\n", what, milliseconds,
               milliseconds / frameMilliseconds);
    return milliseconds <= frameMilliseconds;
}

bool timeDrawing(std::string_view name, const TilePlan& plan)
{
    PlanView view;
    view.resize(1200, 800);
    view.show();
    const double opening = medianMilliseconds([&] {
        view.showPlan(plan);
        while (view.isBusy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
    });

    view.state().pick(view.state().spotOf(Turn{view.state().map()->launch().planes / 3}));
    QCoreApplication::processEvents();
    TileCanvas& tiles = view.tiles();
    double slowest = 0;
    double slowestCell = 0;
    for (double cell = 0; cell < tiles.view().cellSize().height(); tiles.zoom(1.25)) {
        cell = tiles.view().cellSize().height();
        const double time = medianMilliseconds([&] {
            tiles.zoom(1);
            tiles.repaint();
        });
        if (time > slowest)
            std::tie(slowest, slowestCell) = std::pair(time, cell);
    }
    const bool opens = reportFrame(fmt::format("{}: open and draw", name), opening);
    return reportFrame(fmt::format("{}: slowest zoom ({:.3g} px a tile)", name, slowestCell), slowest) && opens;
}

bool timeVerdict(std::string_view name, MapDetail detail)
{
    const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(R"toml(
        kernel.name = "grouped"
        dims.group.values = [6]
        [tiling]
        order = "custom"
        guard = "index_M < tiles_M"
        axes = [{ name = "M", extent = 4099, index = "cube / (group * tiles_N) * group + cube % group" },
                { name = "N", extent = 3000, index = "cube % (group * tiles_N) / group" }])toml"));
    const TilePlan plan = planOf(spec, {0});
    const double rate =
        static_cast<double>(TileLaunch(plan).planes) / medianMilliseconds([&] { mapOf(plan, detail); }) * 1000;
    fmt::print("{:<58} {:6.1f} M planes/s  {:.1f}x the target of {} M\n", name, rate / 1e6,
               rate / targetPlanesPerSecond, targetPlanesPerSecond / 1e6);
    return rate >= targetPlanesPerSecond;
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    fmt::print("Plans of 10^9 tiles in a view of 1200 x 800, and an own mapping on one core\n");
    const std::array met{
        timeDrawing(
            "swizzled blocks",
            {.axes = {{"M", 505'990, 16, 2}, {"N", 505'990, 16, 2}}, .order = BlockOrder::SwizzleRow, .width = 8}),
        timeDrawing("swizzled tiles",
                    {.axes = {{"M", 31'623}, {"N", 31'623}}, .order = BlockOrder::SwizzleCol, .width = 3}),
        timeDrawing("row-major", {.axes = {{"M", 31'623}, {"N", 31'623}}, .planesPerCube = 8}),
        timeDrawing("one axis", {.axes = {{"N", 1'000'000'007}}, .planesPerCube = 4}),
        timeVerdict("grouped order with a guard: verdict", MapDetail::VerdictOnly),
        timeVerdict("the same, keeping each tile's plane for the picture", MapDetail::Holders)};
    return std::ranges::count(met, false) == 0 ? 0 : 1;
}
