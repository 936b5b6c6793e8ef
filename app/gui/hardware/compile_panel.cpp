#include "app/gui/hardware/compile_panel.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/banner.h"
#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/hardware/occupancy_window.h"
#include "core/base/text.h"
#include "core/workspace/workspace.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace ks::gui {
namespace {

QToolButton* smallButton(QAction* action, const QString& text)
{
    action->setIconText(text);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::StrongFocus);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return button;
}

QString sentence(const std::string& clause)
{
    const QString text = qs(clause);
    return text.left(1).toUpper() + text.mid(1) + '.';
}

} // namespace

CompilePanel::CompilePanel(Workspace& workspace, CompileInsight& insight, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_insight(insight), m_heading(paragraph(Voice::Strong)),
      m_note(paragraph(Voice::Quiet)), m_figures(new QFormLayout), m_faults(new Banner(Banner::Closing::ByOwner)),
      m_failure(new Banner), m_progress(new QProgressBar), m_controls(new QWidget),
      m_listingWindow(new ListingWindow(this))
{
    addCommands();
    layOut();

    const auto takeSubject = [this] {
        refresh();
        if (m_listingWindow->isVisible())
            requestListing();
    };
    connect(&workspace, &Workspace::currentConfigChanged, this, takeSubject);
    connect(&insight, &CompileInsight::obstacleChanged, this, takeSubject);
    connect(&insight, &CompileInsight::obstacleChanged, m_failure, &QWidget::hide);
    connect(&insight, &CompileInsight::reportsChanged, this, &CompilePanel::refresh);
    connect(&insight, &CompileInsight::runningChanged, this, [this](bool running) {
        m_progress->setValue(0);
        if (running)
            m_failure->hide();
        refresh();
    });
    connect(&insight, &CompileInsight::progressed, this, [this](double done) { m_progress->setValue(100 * done); });
    connect(&insight, &CompileInsight::listed, this,
            [this](const Config&, const Compiled& compiled) { m_listingWindow->showListing(subject(), compiled); });
    connect(&insight, &CompileInsight::failed, this, [this](const Error& error) {
        m_failure->showMessage(Tone::Bad, error.what());
        m_listingWindow->showListing(error.what(), {});
    });
    refresh();
}

void CompilePanel::addCommands()
{
    m_compile = addCommand(this, tr("&Compile for the Target"), QKeySequence("Ctrl+K"),
                           [this] { m_insight.isRunning() ? m_insight.stop() : m_insight.compileChosen(); });
    m_compile->setToolTip(tr("Compile the selected rows, or those on screen. No GPU is needed (Ctrl+K)"));
    m_follow = addCommand(this, tr("Compile Rows as They Come into &View"), QKeySequence("Ctrl+Shift+K"),
                          [this](bool follows) { m_insight.setFollowsView(follows); });
    m_follow->setCheckable(true);
    connect(&m_insight, &CompileInsight::followsViewChanged, m_follow, &QAction::setChecked);

    using Part = ListingWindow::Part;
    m_listings = {
        addCommand(this, tr("Compiler &Input"), QKeySequence("Ctrl+Alt+I"), [this] { openListing(Part::Input); }),
        addCommand(this, tr("Compiler &Log"), QKeySequence("Ctrl+Alt+G"), [this] { openListing(Part::Log); }),
        addCommand(this, tr("&PTX"), QKeySequence("Ctrl+Alt+P"), [this] { openListing(Part::Ptx); })};
    m_plots = addCommand(this, tr("&Occupancy Plots"), QKeySequence("Ctrl+Alt+O"), [this] {
        if (!m_occupancyWindow)
            m_occupancyWindow = new OccupancyWindow(this);
        m_occupancyWindow->show();
        m_occupancyWindow->raise();
        showOccupancy(m_shown.get());
    });
}

void CompilePanel::layOut()
{
    m_figures->setVerticalSpacing(1);
    m_progress->setFixedHeight(6);
    m_progress->setTextVisible(false);

    auto* follow = new QCheckBox(tr("As I scroll"));
    follow->setToolTip(m_follow->toolTip());
    connect(follow, &QCheckBox::clicked, &m_insight, &CompileInsight::setFollowsView);
    connect(&m_insight, &CompileInsight::followsViewChanged, follow, &QCheckBox::setChecked);

    auto* controls = new QGridLayout(m_controls);
    controls->setContentsMargins({});
    controls->setSpacing(4);
    controls->addWidget(smallButton(m_compile, {}), 0, 0, 1, 2);
    controls->addWidget(follow, 0, 2, 1, 2);
    controls->addWidget(smallButton(m_listings[0], tr("Input")), 1, 0);
    controls->addWidget(smallButton(m_listings[1], tr("Log")), 1, 1);
    controls->addWidget(smallButton(m_listings[2], tr("PTX")), 1, 2);
    controls->addWidget(smallButton(m_plots, tr("Plots")), 1, 3);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_heading);
    layout->addLayout(m_figures);
    for (QWidget* part : std::initializer_list<QWidget*>{m_note, m_faults, m_failure, m_controls, m_progress})
        layout->addWidget(part);
}

void CompilePanel::refresh()
{
    const std::optional<Config>& config = m_workspace.currentConfig();
    const bool canCompile = m_insight.obstacle().empty();
    const auto report = config ? m_insight.reportOn(*config) : nullptr;
    if (std::exchange(m_shown, report) != report) {
        showFigures(report.get());
        showOccupancy(report.get());
    }

    QString note;
    if (!canCompile)
        note = sentence(m_insight.obstacle());
    else if (!report)
        note = tr("Compile to see registers, spills and occupancy. No GPU is needed.");
    else if (report->resources && !report->occupancy)
        note = sentence(occupancyObstacle(*m_workspace.document()->target));
    showText(*m_note, note);
    m_heading->setText(report ? tr("Compiled for %1").arg(qs(m_workspace.document()->target->title)) : tr("Compiler"));

    const bool isRunning = m_insight.isRunning();
    m_compile->setText(isRunning ? tr("Stop &Compiling") : tr("&Compile for the Target"));
    m_compile->setIconText(isRunning ? tr("Stop") : tr("Compile"));
    m_progress->setVisible(isRunning);
    m_controls->setVisible(canCompile);
    m_compile->setEnabled(canCompile);
    m_follow->setEnabled(canCompile);
    for (QAction* listing : m_listings)
        listing->setEnabled(canCompile && config);
    m_plots->setEnabled(report && report->occupancy);
}

void CompilePanel::showFigures(const CompileReport* report)
{
    while (m_figures->rowCount() > 0)
        m_figures->removeRow(0);
    m_faults->hide();
    if (!report)
        return;
    const auto add = [this](const QString& name, const QString& figure) {
        QLabel* label = paragraph(Voice::Body, figure);
        label->setAlignment(Qt::AlignRight | Qt::AlignTop);
        label->setAccessibleName(name);
        m_figures->addRow(name, label);
        m_figures->labelForField(label)->setForegroundRole(QPalette::PlaceholderText);
    };

    if (const auto& resources = report->resources) {
        add(tr("registers"), QString::number(resources->registers));
        add(tr("shared"), qs(formatBytes(resources->staticSharedBytes + report->demand.dynamicSharedBytes)));
        add(tr("spills"), resources->spillBytes == 0 ? tr("none") : qs(formatBytes(resources->spillBytes)));
    }
    if (const auto& occupancy = report->occupancy) {
        add(tr("occupancy"), percentText(occupancy->fraction));
        add(tr("cubes an SM"), QString::number(occupancy->cubesPerSm));
        add(tr("limiter"), limiterText(*occupancy));
    }
    if (report->waves)
        add(tr("waves"), QString::number(*report->waves, 'f', 2));
    if (!report->sameAs.empty())
        add(tr("same as"), qs(report->sameAs));
    if (!report->message.empty())
        m_faults->showMessage(Tone::Bad, qs(report->message));
}

void CompilePanel::showOccupancy(const CompileReport* report)
{
    if (!m_occupancyWindow || !m_occupancyWindow->isVisible())
        return;
    if (report && report->occupancy)
        m_occupancyWindow->showReport(*m_workspace.document()->target, *report, subject());
    else
        m_occupancyWindow->showMessage(tr("Compile the current config to see its occupancy."));
}

void CompilePanel::openListing(ListingWindow::Part part)
{
    m_listingWindow->showPart(part);
    m_listingWindow->show();
    m_listingWindow->raise();
    requestListing();
}

void CompilePanel::requestListing()
{
    const std::optional<Config>& config = m_workspace.currentConfig();
    if (!config || !m_insight.obstacle().empty())
        return m_listingWindow->showListing(tr("There is no config to compile."), {});
    m_listingWindow->showListing(tr("Compiling %1…").arg(subject()), {});
    m_insight.requestListing(*config);
}

QString CompilePanel::subject() const
{
    const std::optional<Config>& config = m_workspace.currentConfig();
    return config ? qs(configText(*m_workspace.document()->spec, *config)) : QString();
}

} // namespace ks::gui
