#include "app/gui/space/space_page.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/banner.h"
#include "app/gui/common/file_dialogs.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/common/task_strip.h"
#include "app/gui/common/view_tabs.h"
#include "app/gui/space/config_table.h"
#include "app/gui/space/copy_menu.h"
#include "app/gui/space/heat_map_view.h"
#include "app/gui/space/rows_view.h"
#include "app/gui/space/spec_key_view.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/space/config_id.h"
#include "core/space/constraint_effects.h"
#include "core/space/export.h"
#include "core/space/sampling.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStackedWidget>
#include <QToolButton>

namespace ks::gui {
namespace {

/// The row that a row number, counted from 1, or an ID names.
Count findRow(const Rows& rows, const QString& text, const Progress& progress)
{
    static const QRegularExpression separators(R"([,_\s])");
    if (const auto number = Count::parse(QString(text).remove(separators).toStdString())) {
        if (*number == 0 || *number > rows->count())
            throw Error("There is no row " + groupDigits(*number) + ": the table has " + countOf(rows->count(), "row") +
                        ".");
        return *number - 1;
    }
    const std::string id = text.toStdString();
    if (!looksLikeId(id))
        throw Error("'" + id + "' is neither a row number nor an ID such as c1-9f2a.");
    if (const auto row = findId(rows, id, progress))
        return *row;
    throw Error("No row under the current filter has the ID " + id + ".");
}

QToolButton* toolButtonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setAutoRaise(true);
    return button;
}

} // namespace

SpacePage::SpacePage(Workspace& workspace, QWidget* parent)
    : Page(parent), m_workspace(workspace), m_viewChooser(new ViewTabs(tr("View"))), m_views(new QStackedWidget),
      m_rowsView(new RowsView(workspace)), m_goTo(new QLineEdit), m_emptiness(new Banner(Banner::Closing::ByOwner)),
      m_notice(new Banner)
{
    auto* keys = new SpecKeyView(workspace);
    m_views->addWidget(m_rowsView);
    m_views->addWidget(keys);
    m_views->addWidget(new HeatMapView(workspace));
    m_emptiness->setObjectName("emptiness");
    m_notice->setObjectName("spaceNotice");
    addCommands();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeControls());
    layout->addWidget(m_emptiness);
    layout->addWidget(m_notice);
    layout->addWidget(new TaskStrip(tr("Searching"), m_searching));
    layout->addWidget(new TaskStrip(tr("Exporting"), m_exporting));
    layout->addWidget(m_views, 1);

    connect(m_viewChooser, &QTabBar::currentChanged, m_views, &QStackedWidget::setCurrentIndex);
    connect(keys, &SpecKeyView::keyOpened, this, [this] { m_viewChooser->setCurrentIndex(0); });
    connect(m_goTo, &QLineEdit::returnPressed, this, [this] { goTo(m_goTo->text().trimmed()); });
    connect(&m_searching, &LatestJob::failed, this, &SpacePage::report);
    connect(&m_exporting, &LatestJob::failed, this, &SpacePage::report);
    connect(&workspace, &Workspace::rowsChanged, &m_searching, &LatestJob::cancel);
    connect(&workspace, &Workspace::rowsChanged, this, &SpacePage::explainEmptiness);
    connect(&workspace, &Workspace::filterChanged, m_notice, &QWidget::hide);
}

void SpacePage::focusInEvent(QFocusEvent* /*event*/)
{
    // A focus proxy would do this too, but Tab could then never leave the table.
    if (m_rowsView->isVisible())
        m_rowsView->table()->setFocus();
}

void SpacePage::addCommands()
{
    const QStringList views{tr("Table"), tr("Spec keys"), tr("Heat map")};
    for (const QString& view : views) {
        const int index = m_viewChooser->addTab(view);
        addCommand(this, view, QString("Alt+%1").arg(index + 1),
                   [this, index] { m_viewChooser->setCurrentIndex(index); });
    }
    addSeparator(this);
    addCommand(this, tr("&Go to row or ID"), tr("Ctrl+G"), [this] { m_goTo->setFocus(Qt::ShortcutFocusReason); });
    addAction(m_rowsView->sortMenu()->menuAction());
    addAction(m_rowsView->columnsMenu()->menuAction());
    addSeparator(this);

    auto* copy = new CopyMenu(m_workspace, this);
    connect(copy, &CopyMenu::failed, this,
            [this](const QString& message) { m_notice->showMessage(Tone::Bad, message); });
    const QStringList copyKeys{"Ctrl+C", "Ctrl+Shift+C", "Ctrl+Shift+J", "Ctrl+Shift+I"};
    for (qsizetype i = 0; i < copyKeys.size(); ++i)
        copy->actions()[i]->setShortcut(copyKeys[i]);
    const QList<QAction*> forRows{
        addCommand(this, tr("Select &all"), QKeySequence::SelectAll,
                   [this] { m_workspace.setSelection(m_workspace.rows()); }),
        addCommand(this, tr("Select &none"), tr("Esc"), [this] { m_workspace.setSelection(nullptr); }),
        addCommand(this, tr("Select a &random sample…"), tr("Ctrl+L"), [this] { selectSample(); }), copy->menuAction(),
        addCommand(this, tr("&Export…"), tr("Ctrl+E"), [this] { exportRows(); })};
    insertAction(forRows.back(), copy->menuAction());
    forRows[2]->setIconText(tr("Sample"));
    m_rowsView->table()->addActions(forRows);
    m_rowsView->table()->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_buttonActions = {forRows[2], m_rowsView->columnsMenu()->menuAction(), forRows.back()};
}

QLayout* SpacePage::makeControls()
{
    m_goTo->setObjectName("goTo");
    m_goTo->setPlaceholderText(tr("Go to row or ID"));
    m_goTo->setAccessibleName(m_goTo->placeholderText());
    m_goTo->setMaximumWidth(190);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(4, 4, 4, 4);
    controls->setSpacing(4);
    controls->addWidget(m_viewChooser);
    controls->addStretch();
    controls->addWidget(m_goTo, 1);
    for (QAction* action : std::as_const(m_buttonActions))
        controls->addWidget(toolButtonFor(action));
    return controls;
}

void SpacePage::explainEmptiness()
{
    m_explaining.cancel();
    const auto& document = m_workspace.document();
    if (m_workspace.rows()->count() > 0) {
        m_emptiness->hide();
    } else if (document->rows->count() > 0) {
        m_emptiness->showMessage(Tone::Accent,
                                 tr("No config passes the filter. Alt+Left goes back to the one before."));
    } else if (document->recording) {
        m_emptiness->showMessage(Tone::Warning, tr("No recorded config is left."));
    } else {
        const auto explain = [document](const Progress& progress) {
            const std::vector<Constraint> active = document->activeConstraints();
            return conflictMessage(active, conflictingConstraints(document->spec, active, progress));
        };
        m_explaining.start(explain, [this](const std::string& conflict) {
            m_emptiness->showMessage(Tone::Warning, tr("The space is empty: %1.").arg(qs(conflict)));
        });
    }
}

void SpacePage::goTo(const QString& text)
{
    m_notice->hide();
    m_searching.start(
        [rows = m_workspace.rows(), text](const Progress& progress) { return findRow(rows, text, progress); },
        [this](const Count& row) {
            m_viewChooser->setCurrentIndex(0);
            m_rowsView->table()->goTo(row);
            m_rowsView->table()->setFocus();
        });
}

void SpacePage::selectSample()
{
    bool accepted = false;
    const int size =
        QInputDialog::getInt(this, tr("Random sample"), tr("Configs to draw from the rows under the filter:"), 100, 1,
                             1'000'000, 1, &accepted);
    if (!accepted)
        return;
    const auto draw = [rows = m_workspace.rows(), size](const Progress& progress) {
        return sampleRows(rows, size, QRandomGenerator::global()->generate64(), progress);
    };
    m_searching.start(draw, [this](const Rows& sample) {
        m_workspace.setSelection(sample);
        if (sample->count() > 0)
            m_workspace.setCurrentConfig(sample->at(0));
    });
}

void SpacePage::exportRows()
{
    const Rows rows = m_workspace.chosenSet();
    const QString size = qs(countOf(rows->count(), "config"));
    // Taken with the rows, as the file may be reloaded while the dialog is open.
    const std::vector<Column> columns = m_rowsView->extraColumns();
    const auto save = [&](const std::filesystem::path& path, std::size_t type) {
        const RowFormat format = type == 0 ? RowFormat::Csv : RowFormat::Json;
        const auto write = [=](const Progress& progress) {
            writeFile(path, [&](std::ostream& out) { writeRows(out, rows, format, columns, progress); });
            return tr("Wrote %1 to %2.").arg(size, path.c_str());
        };
        m_exporting.start(write, [this](const QString& message) { m_notice->showMessage(Tone::Good, message); });
    };
    saveWithDialog(this, tr("Export %1").arg(size), "configs", {{"CSV", "csv"}, {"JSON", "json"}}, save);
}

void SpacePage::report(const Error& error)
{
    m_notice->showMessage(Tone::Bad, error.what());
}

} // namespace ks::gui
