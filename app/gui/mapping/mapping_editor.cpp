#include "app/gui/mapping/mapping_editor.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/banner.h"
#include "app/gui/common/file_dialogs.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/mapping/mapping_views.h"
#include "app/gui/mapping/options_form.h"
#include "app/gui/tiles/plan_view.h"
#include "core/base/files.h"
#include "core/mapping/mapping_space.h"
#include "core/workspace/workspace.h"

#include <QClipboard>
#include <QCloseEvent>
#include <QFileDialog>
#include <QFontDatabase>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

namespace ks::gui {
namespace {

QString nameOfSource(const std::filesystem::path& presetOrPath)
{
    return qs(presetOrPath.filename().string());
}

QToolButton* menuButton(QMenu* menu)
{
    auto* button = new QToolButton;
    button->setText(menu->title());
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

MappingEditor::MappingEditor(Workspace& workspace, QWidget* parent)
    : QMainWindow(parent), m_workspace(workspace), m_form(new OptionsForm),
      m_verdict(new Banner(Banner::Closing::ByOwner)), m_extents(new QLineEdit), m_map(new PlanView),
      m_rules(new RuleList), m_differences(new DifferenceList), m_chain(new QPlainTextEdit)
{
    resize(1140, 660);
    addCommands();
    layOut();
    connect(m_form, &OptionsForm::edited, this, [this] {
        m_isUntouched = false;
        refresh();
    });
    connect(m_extents, &QLineEdit::textEdited, this, &MappingEditor::refresh);
    connect(&workspace, &Workspace::documentChanged, this, [this] {
        if (isVisible())
            refresh();
    });
}

void MappingEditor::open(const std::string& presetOrPath)
{
    attempt([&] {
        const MappingFile mapping = loadMapping(presetOrPath);
        if (!mayDropEdits())
            return;
        m_compared = {mapping, nameOfSource(presetOrPath)};
        adopt(mapping, presetOrPath);
    });
}

void MappingEditor::compareWith(const std::string& presetOrPath)
{
    attempt([&] {
        m_compared = {loadMapping(presetOrPath), nameOfSource(presetOrPath)};
        refresh();
        findChild<QTabWidget*>("views")->setCurrentWidget(m_differences);
    });
}

void MappingEditor::takeCurrentConfig()
{
    const auto document = m_workspace.document();
    const std::optional<Config> config = m_workspace.currentConfig();
    if (!document || !config)
        return m_verdict->showMessage(Tone::Warning, tr("The main window has no current config."));
    attempt([&] {
        const KernelSpec& spec = *document->spec;
        const MappingFile mapping = mappingOf(spec, *config);
        if (!mayDropEdits())
            return;
        m_extents->setText(qs(sizesText(extentsOf(spec))));
        m_compared = {readMapping(spec.mapping->options), nameOfSource(spec.mapping->options)};
        adopt(mapping, configId(spec, *config));
    });
}

void MappingEditor::showEvent(QShowEvent* event)
{
    QMainWindow::showEvent(event);
    if (event->spontaneous())
        return;
    refresh();
    if (m_isUntouched)
        takeDocument();
}

void MappingEditor::closeEvent(QCloseEvent* event)
{
    event->setAccepted(mayDropEdits());
    if (event->isAccepted()) {
        adopt(m_saved, m_source);
        m_isUntouched = true;
    }
}

void MappingEditor::addCommands()
{
    QToolBar* bar = addToolBar(tr("Mapping options"));
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    bar->addWidget(menuButton(sourceMenu(tr("&Open"), QKeySequence::Open, &MappingEditor::open)));
    m_takeConfig = addCommand(this, tr("Take Current Config"), QKeySequence("Ctrl+T"), [this] { takeCurrentConfig(); });
    bar->addAction(m_takeConfig);
    bar->addWidget(menuButton(sourceMenu(tr("&Compare With"), QKeySequence("Ctrl+D"), &MappingEditor::compareWith)));
    bar->addSeparator();

    const auto copyChain = [this] { QGuiApplication::clipboard()->setText(m_chain->toPlainText()); };
    m_outputs = {addCommand(this, tr("Save As…"), QKeySequence::Save, [this] { saveAs(); }),
                 addCommand(this, tr("Copy Builder Chain"), QKeySequence("Ctrl+Shift+C"), copyChain),
                 addCommand(this, tr("Open as Space"), QKeySequence("Ctrl+E"), [this] { openAsSpace(); })};
    for (QAction* output : m_outputs)
        bar->addAction(output);
    addCommand(this, tr("Close"), QKeySequence("Ctrl+W"), [this] { close(); });
}

void MappingEditor::layOut()
{
    auto* fields = new QScrollArea;
    fields->setWidget(m_form);
    fields->setWidgetResizable(true);
    fields->setFrameShape(QFrame::NoFrame);
    fields->setFixedWidth(m_form->sizeHint().width() + fields->verticalScrollBar()->sizeHint().width());

    m_verdict->setObjectName("verdict");
    m_extents->setObjectName("extents");
    m_extents->setToolTip(tr("The problem's size along each axis, for the tile map and the tuning ranges"));
    auto* problem = new QFormLayout;
    problem->addRow(tr("&Extents"), m_extents);

    m_chain->setReadOnly(true);
    m_chain->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* views = new QTabWidget;
    views->setObjectName("views");
    m_map->setContentsMargins(6, 6, 6, 6);
    views->addTab(m_map, tr("&Tile map"));
    views->addTab(m_rules, tr("&Rules"));
    views->addTab(m_differences, tr("&Difference"));
    views->addTab(m_chain, tr("&Builder chain"));

    setCentralWidget(new QWidget);
    auto* layout = new QGridLayout(centralWidget());
    layout->addWidget(fields, 0, 0, 3, 1);
    layout->addWidget(m_verdict, 0, 1);
    layout->addLayout(problem, 1, 1);
    layout->addWidget(views, 2, 1);
    layout->setRowStretch(2, 1);
}

QMenu* MappingEditor::sourceMenu(const QString& title, const QKeySequence& fileShortcut,
                                 void (MappingEditor::*take)(const std::string&))
{
    auto* menu = new QMenu(title, this);
    menu->addAction(addCommand(this, tr("File…"), fileShortcut, [this, take] {
        const QString kinds = tr("Mapping options (*.pbtxt *.textproto *.txtpb *.pb *.binpb);;All files (*)");
        if (const QString file = QFileDialog::getOpenFileName(this, tr("Mapping options"), {}, kinds); !file.isEmpty())
            (this->*take)(file.toStdString());
    }));
    menu->addSection(tr("Presets"));
    for (const MappingPreset& preset : mappingPresets())
        menu->addAction(qs(preset.name), this, [this, take, &preset] { (this->*take)(preset.name); });
    return menu;
}

void MappingEditor::attempt(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        m_verdict->showMessage(Tone::Bad, error.what());
    }
}

bool MappingEditor::mayDropEdits()
{
    return !isWindowModified() ||
           QMessageBox::question(this, tr("Mapping options"), tr("Discard the edits that are not saved?"),
                                 QMessageBox::Discard | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Discard;
}

void MappingEditor::adopt(const MappingFile& mapping, const std::filesystem::path& source)
{
    m_saved = mapping;
    m_source = source;
    m_isUntouched = false;
    m_form->setMapping(mapping);
    refresh();
}

void MappingEditor::takeDocument()
{
    const auto& document = m_workspace.document();
    if (!document || !document->spec->mapping)
        return;
    m_extents->setText(qs(sizesText(extentsOf(*document->spec))));
    open(document->spec->mapping->options);
}

void MappingEditor::refresh()
{
    const auto& document = m_workspace.document();
    m_takeConfig->setEnabled(document && document->spec->mapping);
    setWindowTitle(tr("%1[*] – Mapping options").arg(nameOfSource(m_source)));

    std::optional<MappingFile> mapping;
    attempt([&] { mapping = m_form->mapping(); });
    setWindowModified(mapping != m_saved);
    for (QAction* output : m_outputs)
        output->setEnabled(mapping.has_value());
    if (!mapping)
        return;

    m_extents->setPlaceholderText(qs(sizesText(defaultExtents(mapping->options))));
    m_chain->setPlainText(qs(builderChain(mapping->options, mapping->layout)));
    m_differences->showDifferences(differences(m_compared.mapping.options, mapping->options), m_compared.name);
    attempt([&] { showVerdict(*mapping); });
    try {
        m_map->showPlan(planOfMapping(*mapping, extents(*mapping)));
    } catch (const Error& error) {
        m_map->showMessage(error.what());
    }
}

void MappingEditor::showVerdict(const MappingFile& mapping)
{
    if (!m_defaultTarget)
        m_defaultTarget = loadTarget(defaultMappingTarget);
    const auto& document = m_workspace.document();
    const Target& target = document && document->target ? *document->target : *m_defaultTarget;

    const MappingCheck check = checkMapping(mapping, target);
    m_rules->showCheck(check);
    m_verdict->showMessage(!check.holds()        ? Tone::Bad
                           : check.notes.empty() ? Tone::Good
                                                 : Tone::Warning,
                           qs(check.summary()));
}

SizeList MappingEditor::extents(const MappingFile& mapping) const
{
    const SizeList given = parseSizes(m_extents->text().toStdString());
    return given.empty() ? defaultExtents(mapping.options) : given;
}

void MappingEditor::saveAs()
{
    const std::vector<FileType> types{{tr("Text"), "pbtxt"}, {tr("Binary"), "pb"}, {tr("C++ builder chain"), "cpp"}};
    const auto save = [this](const std::filesystem::path& path, std::size_t type) {
        MappingFile mapping = m_form->mapping();
        if (type == 2)
            return writeFile(path, builderChain(mapping.options, mapping.layout));
        mapping.encoding = encodingOfName(path).value_or(type == 0 ? Encoding::Text : Encoding::Binary);
        writeFile(path, encodeMapping(mapping));
        adopt(mapping, path);
    };
    saveWithDialog(this, tr("Save mapping options"), nameOfSource(m_source).section('.', 0, 0), types, save);
}

void MappingEditor::openAsSpace()
{
    attempt([this] {
        const MappingFile mapping = m_form->mapping();
        if (!isMappingOptionsFile(m_source) || isWindowModified())
            adopt(mapping, keepMapping(mapping));
        OpenRequest request{.path = m_source,
                            .constants = {{"extents", sizesText(extents(mapping))}},
                            .target = m_workspace.request().target,
                            .targetRemovesRows = m_workspace.request().targetRemovesRows};
        m_workspace.open(request);
    });
}

} // namespace ks::gui
