#include "app/gui/tiles/tiles_page.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/file_dialogs.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/config_tiles.h"
#include "app/gui/tiles/loads_view.h"
#include "app/gui/tiles/map_controls.h"
#include "app/gui/tiles/picture_file.h"
#include "app/gui/tiles/plan_view.h"
#include "app/gui/tiles/sandbox.h"
#include "app/gui/tiles/tile_canvas.h"
#include "app/gui/tiles/wave_bar.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QStackedWidget>
#include <QToolButton>

namespace ks::gui {

TilesPage::TilesPage(Workspace& workspace, Profiler& profiler, QWidget* parent)
    : Page(parent), m_workspace(workspace), m_stack(new QStackedWidget), m_config(new ConfigTiles(workspace, profiler)),
      m_sandbox(new Sandbox), m_loads(new LoadsView)
{
    m_stack->addWidget(m_config);
    m_stack->addWidget(m_sandbox);
    m_stack->addWidget(m_loads);

    auto* bar = new QHBoxLayout;
    bar->setSpacing(4);
    addModeCommands(*bar);
    bar->addStretch();
    addSeparator(this);
    addConfigCommands(*bar);
    addSeparator(this);
    addSandboxCommands(*bar);
    addSeparator(this);
    addMapCommands(*bar);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->addLayout(bar);
    layout->addWidget(m_stack, 1);

    connect(&workspace, &Workspace::documentChanged, this, &TilesPage::followDocument);
    connect(&workspace, &Workspace::currentConfigChanged, this, &TilesPage::followConfig);
    connect(m_config, &ConfigTiles::subjectChanged, this, &TilesPage::updateCommands);
    for (PlanView* view : findChildren<PlanView*>())
        connect(&view->state(), &MapState::mapChanged, this, &TilesPage::updateCommands);
    setMode(Mode::Sandbox);
    followDocument();
}

bool TilesPage::isBusy() const
{
    return m_config->isBusy() || m_sandbox->isBusy();
}

void TilesPage::addButton(QHBoxLayout& bar, QAction* action, const QString& text, std::vector<Mode> modes)
{
    action->setIconText(text);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(text);
    if (action->actionGroup()) {
        // Among flat buttons a focus frame would look like a second choice.
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
    }
    bar.addWidget(button);
    m_buttons.emplace_back(button, std::move(modes));
}

void TilesPage::addModeCommands(QHBoxLayout& bar)
{
    auto* group = new QActionGroup(this);
    const auto add = [&](Mode shown, const QString& text, const QString& buttonText) {
        const QKeySequence shortcut(tr("Alt+%1").arg(m_modes.size() + 1));
        QAction* action = addCommand(this, text, shortcut, [this, shown] { setMode(shown); });
        action->setCheckable(true);
        m_modes.append(group->addAction(action));
        addButton(bar, action, buttonText, {Mode::Config, Mode::Sandbox, Mode::Loads});
    };
    add(Mode::Config, tr("Map of the selected &config"), tr("Config"));
    add(Mode::Sandbox, tr("&Sandbox"), tr("Sandbox"));
    add(Mode::Loads, tr("&Loads of one step"), tr("Loads"));
}

void TilesPage::addConfigCommands(QHBoxLayout& bar)
{
    using Subject = ConfigTiles::Subject;
    const auto add = [&](Subject subject, const QString& text, const QString& shortcut, const QString& buttonText) {
        QAction* action = addCommand(this, text, shortcut,
                                     [this, subject](bool on) { m_config->showSubject(on ? subject : Subject::Plan); });
        action->setCheckable(true);
        addButton(bar, action, buttonText, {Mode::Config});
        return action;
    };
    m_trace = add(Subject::Trace, tr("Run the kernel once and show its &trace"), tr("Alt+Shift+T"), tr("Trace"));
    m_smallest = add(Subject::SmallestFailure, tr("Find the s&mallest size that fails"), tr("Alt+Shift+M"),
                     tr("Smallest failure"));
    m_editInSandbox =
        addCommand(this, tr("&Edit this plan in the sandbox"), tr("Alt+Shift+E"), [this] { editInSandbox(); });
    addButton(bar, m_editInSandbox, tr("To sandbox"), {Mode::Config});
}

void TilesPage::addSandboxCommands(QHBoxLayout& bar)
{
    m_sideBySide = addCommand(this, tr("Two plans side &by side"), tr("Alt+Shift+B"), [this](bool on) {
        m_sandbox->setSideBySide(on);
        m_editSecond->setChecked(false);
        m_sandbox->editSecond(false);
        updateCommands();
    });
    m_editSecond = addCommand(this, tr("Edit plan B &instead of A"), tr("Alt+Shift+I"), [this](bool on) {
        m_sandbox->editSecond(on);
        updateCommands();
    });
    m_copy = addCommand(this, tr("C&opy the plan as [tiling]"), tr("Alt+Shift+C"),
                        [this] { QApplication::clipboard()->setText(qs(tilingToml(m_sandbox->plan()))); });
    m_sideBySide->setCheckable(true);
    m_editSecond->setCheckable(true);
    addButton(bar, m_sideBySide, tr("Side by side"), {Mode::Sandbox});
    addButton(bar, m_editSecond, tr("Edit B"), {Mode::Sandbox});
    addButton(bar, m_copy, tr("Copy [tiling]"), {Mode::Sandbox});
}

void TilesPage::addMapCommands(QHBoxLayout& bar)
{
    const auto add = [this](const QString& text, const QString& shortcut, auto slot) {
        m_mapCommands.append(addCommand(this, text, shortcut, [this, slot] { slot(planView()); }));
    };
    add(tr("&Go to a tile or plane"), tr("Ctrl+J"), [](PlanView& view) { view.controls().focusGoTo(); });
    add(tr("Ne&xt colouring"), tr("Alt+Shift+K"), [](PlanView& view) { view.controls().nextColoring(); });
    add(tr("Show or hide the &path"), tr("Alt+Shift+P"),
        [](PlanView& view) { view.state().setStyle(&MapStyle::showsPath, !view.state().style().showsPath); });
    add(tr("S&wap the axes"), tr("Alt+Shift+X"), [](PlanView& view) { view.state().swapAxes(); });
    add(tr("Pla&y the waves"), tr("Ctrl+P"), [](PlanView& view) { view.waves().togglePlaying(); });
    add(tr("Zoom in"), tr("Ctrl+="), [](PlanView& view) { view.tiles().zoom(2); });
    add(tr("Zoom out"), tr("Ctrl+-"), [](PlanView& view) { view.tiles().zoom(0.5); });
    add(tr("Show &all tiles"), tr("Ctrl+0"), [](PlanView& view) { view.tiles().showAll(); });
    QAction* showAll = m_mapCommands.back();

    m_nextFinding =
        addCommand(this, tr("&Next fault or masked plane"), tr("Ctrl+."), [this] { planView().goToNextFinding(); });
    addButton(bar, m_nextFinding, tr("Next finding"), {Mode::Config});
    addButton(bar, showAll, tr("Fit"), {Mode::Config, Mode::Sandbox});
    addButton(bar, addCommand(this, tr("Expo&rt the picture…"), tr("Ctrl+S"), [this] { exportPicture(); }),
              tr("Export…"), {Mode::Config, Mode::Sandbox, Mode::Loads});
}

TilesPage::Mode TilesPage::mode() const
{
    return static_cast<Mode>(m_stack->currentIndex());
}

void TilesPage::setMode(Mode mode)
{
    const int index = static_cast<int>(mode);
    m_stack->setCurrentIndex(index);
    m_modes[index]->setChecked(true);
    // A stack is as large as its largest widget, and the sandbox's form would keep the whole window wide.
    for (int i = 0; i < m_stack->count(); ++i) {
        const auto policy = i == index ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        m_stack->widget(i)->setSizePolicy(policy, policy);
    }
    followConfig();
}

PlanView& TilesPage::planView()
{
    return mode() == Mode::Sandbox ? m_sandbox->view() : m_config->view();
}

void TilesPage::followDocument()
{
    const auto& document = m_workspace.document();
    if (const std::string file = document ? document->request.path.string() : "";
        std::exchange(m_openFile, file) != file)
        setMode(document ? Mode::Config : Mode::Sandbox);
    else
        followConfig();
}

void TilesPage::followConfig()
{
    const auto& document = m_workspace.document();
    if (mode() == Mode::Loads && document && m_workspace.currentConfig() && !document->spec->loads.empty())
        m_loads->showLoads(*document->spec, *m_workspace.currentConfig());
    updateCommands();
}

void TilesPage::updateCommands()
{
    const auto& document = m_workspace.document();
    const bool showsConfig = mode() == Mode::Config && document && m_workspace.currentConfig();
    const bool showsSandbox = mode() == Mode::Sandbox;
    const std::shared_ptr<const TileMap> map = mode() == Mode::Loads ? nullptr : planView().state().map();

    m_modes.front()->setEnabled(document != nullptr);
    m_trace->setEnabled(showsConfig);
    m_trace->setChecked(m_config->subject() == ConfigTiles::Subject::Trace);
    m_smallest->setEnabled(showsConfig && document->spec->tiling);
    m_smallest->setChecked(m_config->subject() == ConfigTiles::Subject::SmallestFailure);
    m_editInSandbox->setEnabled(showsConfig && map);
    m_sideBySide->setEnabled(showsSandbox);
    m_editSecond->setEnabled(showsSandbox && m_sideBySide->isChecked());
    m_copy->setEnabled(showsSandbox && map);
    m_nextFinding->setEnabled(map && !planView().state().findings().empty());
    for (QAction* action : m_mapCommands)
        action->setEnabled(map != nullptr);
    for (const auto& [button, modes] : m_buttons)
        button->setVisible(std::ranges::count(modes, mode()) > 0);
}

void TilesPage::editInSandbox()
{
    const TileLaunch& launch = m_config->view().state().map()->launch();
    TilePlan plan = launch.plan;
    if (plan.scope == TileScope::Plane && plan.planesPerCube == launch.blockPlanes)
        plan.planesPerCube.reset();
    m_sandbox->setPlan(plan);
    setMode(Mode::Sandbox);
}

void TilesPage::exportPicture()
{
    saveWithDialog(this, tr("Export the picture"), "tiles", {{tr("PNG image"), "png"}, {tr("SVG drawing"), "svg"}},
                   [this](const std::filesystem::path& file, std::size_t type) {
                       savePictures(*m_stack->currentWidget(), file, static_cast<PictureFormat>(type));
                   });
}

} // namespace ks::gui
