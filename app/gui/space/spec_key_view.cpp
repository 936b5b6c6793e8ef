#include "app/gui/space/spec_key_view.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/space/config_table.h"
#include "app/gui/space/table_columns.h"
#include "core/base/text.h"
#include "core/space/grouping.h"
#include "core/workspace/filter_text.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>

namespace ks::gui {
namespace {

bool variesTheCode(const Dimension& dimension)
{
    return dimension.role == Role::Spec && dimension.values.size() > 1;
}

std::vector<Column> keyColumns(const Rows& rows)
{
    std::vector<Column> columns;
    for (std::size_t i = 0; i < rows->spec()->dimensions.size(); ++i) {
        if (variesTheCode(rows->spec()->dimensions[i]))
            columns.push_back(dimensionColumn(rows->spec(), i));
    }
    const auto size = [rows](const Config& key) { return groupDigits(rowsOfSpecKey(rows, key)->count()); };
    columns.insert(columns.begin(),
                   {.name = "# configs", .help = "The configs that share this compile", .value = size, .isSlow = true});
    return columns;
}

} // namespace

SpecKeyView::SpecKeyView(Workspace& shown) : SpaceView(shown), m_summary(plainLabel()), m_table(new ConfigTable)
{
    m_summary->setObjectName("compiles");
    m_summary->setContentsMargins(8, 2, 8, 6);
    m_summary->setWordWrap(true);
    m_table->setAccessibleName(tr("Spec keys"));
    m_table->horizontalHeader()->setSectionsClickable(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_summary);
    layout->addWidget(m_table->withScrollBar(), 1);

    connect(&m_grouping, &LatestJob::failed, this,
            [this](const Error& error) { m_summary->setText(qs(error.cause())); });
    connect(m_table, &ConfigTable::configActivated, this, &SpecKeyView::openKey);
    connect(m_table, &ConfigTable::currentPicked, this, [this](const Config& key) {
        if (m_grouping.isRunning())
            return;
        workspace().setCurrentConfig(key);
        m_selecting.start([rows = workspace().rows(), key](const Progress&) { return rowsOfSpecKey(rows, key); },
                          [this](const Rows& ofKey) { workspace().setSelection(ofKey); });
    });
    connect(&shown, &Workspace::rowsChanged, &m_selecting, &LatestJob::cancel);
}

void SpecKeyView::showRows()
{
    const Rows rows = workspace().rows();
    m_grouping.start([rows](const Progress& progress) { return specKeyRows(rows, progress); },
                     [this, rows](const Rows& keys) {
                         m_summary->setText(
                             tr("A sweep of %1 needs at most %2, one for each spec key.")
                                 .arg(qs(countOf(rows->count(), "config")), qs(countOf(keys->count(), "compile"))));
                         m_table->showSelection(nullptr);
                         m_table->setContent(keys, keyColumns(rows));
                     });
}

void SpecKeyView::openKey(const Config& config)
{
    if (m_grouping.isRunning())
        return;
    std::string filter = workspace().filter();
    const auto& dimensions = workspace().document()->spec->dimensions;
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
        if (variesTheCode(dimensions[i]))
            filter = withTickedValues(filter, dimensions[i], {&config[i], 1});
    }
    workspace().setFilter(filter);
    emit keyOpened();
}

} // namespace ks::gui
