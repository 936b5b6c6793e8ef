#include "app/gui/window/main_window.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/devices/device_button.h"
#include "app/gui/hardware/compile_panel.h"
#include "app/gui/hardware/target_chooser.h"
#include "app/gui/mapping/mapping_editor.h"
#include "app/gui/profile/profile_page.h"
#include "app/gui/results/results_page.h"
#include "app/gui/space/constants_panel.h"
#include "app/gui/space/constraints_panel.h"
#include "app/gui/space/dimensions_panel.h"
#include "app/gui/space/filter_box.h"
#include "app/gui/space/inspector.h"
#include "app/gui/space/space_page.h"
#include "app/gui/tiles/tiles_page.h"
#include "app/gui/window/appearance.h"
#include "app/gui/window/file_menu.h"
#include "app/gui/window/filter_menu.h"
#include "app/gui/window/help_menu.h"
#include "app/gui/window/page_tabs.h"
#include "app/gui/window/panels.h"
#include "app/gui/window/run_menu.h"
#include "app/gui/window/start_page.h"
#include "app/gui/window/status_bar.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace ks::gui {
namespace {

constexpr auto geometryKey = "windowGeometry";

QWidget* withButtonBelow(QWidget* content, QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(content);
    layout->addWidget(button);
    return both;
}

} // namespace

MainWindow::MainWindow()
    : m_fileMenu(new FileMenu(m_workspace, this)), m_filterBox(new FilterBox(m_workspace)),
      m_filterMenu(new FilterMenu(m_workspace, m_filterBox, this)), m_fileBanner(new Banner(Banner::Closing::ByOwner)),
      m_filterBanner(new Banner), m_notice(new Banner), m_panels(new Panels(this))
{
    auto* hardwareMenu = new QMenu(tr("H&ardware"), this);
    auto* runMenu = new RunMenu(m_workspace, m_profiler, this);
    buildToolBar(runMenu, hardwareMenu);
    buildPanels(hardwareMenu);
    buildPages(hardwareMenu);
    for (QMenu* menu : QList<QMenu*>{m_fileMenu, m_filterMenu, m_tabs->pageMenu(), hardwareMenu, runMenu,
                                     makeViewMenu(), makeHelpMenu(this)})
        menuBar()->addMenu(menu);
    setStatusBar(new StatusBar(m_workspace, m_profiler));
    connectMessages();

    setAcceptDrops(true);
    resize(QSize(1400, 820).boundedTo(screen()->availableSize()));
    restoreGeometry(QSettings().value(geometryKey).toByteArray());
}

MainWindow::~MainWindow()
{
    // The widgets refer to the members, which would otherwise go first.
    m_workspace.blockSignals(true);
    m_profiler.blockSignals(true);
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::buildToolBar(RunMenu* runMenu, QMenu* hardwareMenu)
{
    auto* target = new TargetChooser(m_workspace);
    auto* device = new DeviceButton(m_profiler);
    hardwareMenu->addActions(target->actions());
    runMenu->addSeparator();
    addCommand(runMenu, tr("&Devices and timing…"), tr("Ctrl+D"), [device] { device->openDialog(); });

    QToolBar* bar = addToolBar(tr("Tool bar"));
    bar->setObjectName("toolBar");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->toggleViewAction()->setVisible(false);
    bar->addAction(m_fileMenu->openAction());
    bar->addSeparator();
    bar->addActions(m_filterMenu->historyActions());
    bar->addWidget(m_filterBox);
    bar->addSeparator();
    bar->addWidget(target);
    bar->addWidget(device);
    bar->addSeparator();
    for (QAction* action : runMenu->toolBarActions()) {
        bar->addAction(action);
        static_cast<QToolButton*>(bar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
}

void MainWindow::buildPanels(QMenu* hardwareMenu)
{
    auto* compile = new CompilePanel(m_workspace, m_insight);
    hardwareMenu->addSeparator();
    hardwareMenu->addActions(compile->actions());

    m_panels->add("Dimensions", new DimensionsPanel(m_workspace), Qt::LeftDockWidgetArea, 5);
    m_panels->add("Constraints", withButtonBelow(new ConstraintsPanel(m_workspace), m_filterMenu->whyAction()),
                  Qt::LeftDockWidgetArea, 3);
    m_panels->add("Config", new Inspector(m_workspace, m_profiler, compile), Qt::RightDockWidgetArea, 3);
    m_panels->add("Constants", new ConstantsPanel(m_workspace), Qt::RightDockWidgetArea, 1);
}

void MainWindow::buildPages(QMenu* hardwareMenu)
{
    hardwareMenu->addSeparator();
    QAction* mapping = addCommand(hardwareMenu, tr("&Mapping options…"), tr("Ctrl+M"), [this] {
        auto* editor = findChild<MappingEditor*>();
        editor = editor ? editor : new MappingEditor(m_workspace, this);
        editor->setWindowFlag(Qt::Window);
        editor->show();
        editor->activateWindow();
    });
    auto* sandbox = new QAction(tr("Tile sandbox"), this);
    connect(sandbox, &QAction::triggered, this, [this] { m_tabs->showPage(PageName::Tiles); });
    auto* start = new StartPage({m_fileMenu->openAction(), m_fileMenu->newAction(), sandbox, mapping});
    connect(start, &StartPage::chosen, m_fileMenu, &FileMenu::openFile);

    m_tabs = new PageTabs(start, {new SpacePage(m_workspace), new TilesPage(m_workspace, m_profiler),
                                  new ProfilePage(m_workspace, m_profiler), new ResultsPage(m_workspace, m_profiler)});
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (Banner* banner : {m_fileBanner, m_filterBanner, m_notice})
        layout->addWidget(banner);
    layout->addWidget(m_tabs, 1);
}

QMenu* MainWindow::makeViewMenu()
{
    auto* menu = new QMenu(tr("&View"), this);
    menu->addActions(m_tabs->actions());
    menu->addSeparator();
    menu->addActions(m_panels->actions());
    menu->addSeparator();
    QAction* dark = addCommand(menu, tr("&Dark theme"), tr("F10"), chooseDarkTheme);
    dark->setCheckable(true);
    dark->setChecked(isDark(palette()));
    return menu;
}

void MainWindow::connectMessages()
{
    m_fileBanner->setObjectName("fileBanner");
    m_filterBanner->setObjectName("filterBanner");
    m_notice->setObjectName("notice");
    const auto showFailure = [this](const Error& error) { m_notice->showMessage(Tone::Bad, error.what()); };
    const auto showFilterFailure = [this](const Error& error) { m_filterBanner->showMessage(Tone::Bad, error.what()); };

    connect(&m_workspace, &Workspace::documentChanged, this, &MainWindow::showDocument);
    connect(&m_workspace, &Workspace::openFailed, this, [this](const Error& error) {
        const QString state = m_workspace.document() ? tr("\nThe window shows the last good state.") : QString();
        m_fileBanner->showMessage(Tone::Bad, error.what() + state);
    });
    connect(&m_workspace, &Workspace::queryFailed, this, showFilterFailure);
    connect(m_filterBox, &FilterBox::refused, this, showFilterFailure);
    connect(&m_workspace, &Workspace::filterChanged, m_filterBanner, &QWidget::hide);
    connect(&m_workspace, &Workspace::rowsChanged, m_filterBanner, &QWidget::hide);
    connect(m_fileMenu, &FileMenu::failed, this, showFailure);
    connect(&m_profiler, &Profiler::failed, this, showFailure);
    connect(&m_profiler, &Profiler::warned, this,
            [this](const std::string& text) { m_notice->showMessage(Tone::Warning, qs(text)); });
    connect(&m_profiler, &Profiler::runningChanged, this, [this](bool running) {
        if (!running)
            return;
        m_notice->hide();
        m_tabs->showPage(PageName::Profile);
    });
}

void MainWindow::showDocument()
{
    const Document& document = *m_workspace.document();
    m_fileBanner->hide();
    // "[*]" in a title is Qt's mark for unsaved changes; doubled, it stands for itself.
    setWindowTitle(qs(document.spec->name + " (" + document.files.front().string() + ")").replace("[*]", "[*][*]"));
    m_tabs->leaveStartPage();
    m_panels->reveal();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (auto* editor = findChild<MappingEditor*>(); editor && !editor->close()) {
        event->ignore();
        return;
    }
    m_profiler.stop();
    m_panels->remember();
    QSettings().setValue(geometryKey, saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (urls.size() == 1 && urls.front().isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_fileMenu->openFile(event->mimeData()->urls().front().toLocalFile());
}

} // namespace ks::gui
