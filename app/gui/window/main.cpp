#include "app/gui/common/page.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/window/appearance.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/page_tabs.h"
#include "core/workspace/latest_job.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QTimer>

#include <fmt/core.h>

#include <clocale>

namespace {

using namespace ks;
using namespace ks::gui;

constexpr int badInput = 2;

int refuse(const QString& cause)
{
    fmt::print(stderr, "kernelscope: {}\n", cause.toStdString());
    return badInput;
}

void declareOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription("Explores and profiles the configuration space of a GPU kernel.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("SPEC", "A kernel.toml, its folder, a T1 file or a recording.", "[SPEC]");
    parser.addOptions({{"page", "The page to show: space, tiles, profile or results.", "NAME", "space"},
                       {"set", "Override a constant (repeatable).", "NAME=VALUE"},
                       {"where", "The filter to start with (repeatable).", "EXPR"},
                       {"target", "The hardware whose rules apply.", "NAME"},
                       {"screenshot", "Save one picture once everything has loaded, and exit.", "FILE.png"}});
}

void openFromOptions(const QCommandLineParser& parser, Workspace& workspace)
{
    OpenRequest request{.path = parser.positionalArguments().front().toStdString(),
                        .target = parser.value("target").toStdString()};
    for (const QString& setting : parser.values("set"))
        request.constants.push_back(parseConstant(setting.toStdString()));
    const auto filter = [&workspace, conditions = parser.values("where")] {
        for (const QString& condition : conditions)
            workspace.addFilter(condition.toStdString());
    };
    QObject::connect(&workspace, &Workspace::documentChanged, &workspace, filter,
                     Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    workspace.open(request);
}

int takeScreenshot(MainWindow& window, const QString& file)
{
    int status = 0;
    for (const auto failure : {&Workspace::openFailed, &Workspace::queryFailed})
        QObject::connect(&window.workspace(), failure,
                         [&status](const Error& error) { status = refuse(error.what()); });

    // One answer may start the next request, so the window must stay idle for a few looks in a row.
    QTimer looking;
    QObject::connect(&looking, &QTimer::timeout, [&window, idleLooks = 0]() mutable {
        idleLooks = LatestJob::isAnyRunning() || window.tabs().currentPage()->isBusy() ? 0 : idleLooks + 1;
        if (idleLooks == 5)
            QCoreApplication::exit();
    });
    looking.start(40);
    QApplication::exec();
    return window.grab().save(file) ? status : refuse("cannot write the picture " + file);
}

} // namespace

int main(int argc, char** argv)
{
    const bool hasDisplay = std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                                [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
    if (!hasDisplay) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // That platform warns of each thing that it cannot do for a window nobody sees.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    const QApplication application(argc, argv);
    // Qt adopts the user's locale, whose decimal comma would change what libraries read and write.
    std::setlocale(LC_NUMERIC, "C");
    setUpApplication();

    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(QApplication::arguments()))
        return refuse(parser.errorText());
    parser.process(application);
    const auto page = QStringList{"space", "tiles", "profile", "results"}.indexOf(parser.value("page"));
    if (page < 0)
        return refuse("--page is one of space, tiles, profile and results");
    if (parser.positionalArguments().size() > 1)
        return refuse("the window opens one file at a time");
    if (!hasDisplay && !parser.isSet("screenshot"))
        return refuse("there is no display; kscope does the same work in a terminal");

    MainWindow window;
    if (QApplication::platformName() == "offscreen")
        window.resize(1280, 720);
    window.tabs().showPage(static_cast<PageName>(page));
    try {
        if (!parser.positionalArguments().isEmpty())
            openFromOptions(parser, window.workspace());
    } catch (const Error& error) {
        return refuse(error.what());
    }
    window.show();
    return parser.isSet("screenshot") ? takeScreenshot(window, parser.value("screenshot")) : QApplication::exec();
}
