#include "app/gui/mapping/mapping_views.h"

#include "app/gui/common/qt_text.h"

#include <QHeaderView>

namespace ks::gui {
namespace {

void styleAsTable(QTreeWidget& list)
{
    list.setRootIsDecorated(false);
    list.setAlternatingRowColors(true);
    list.header()->setMinimumSectionSize(18 * list.fontMetrics().averageCharWidth());
    list.header()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

} // namespace

RuleList::RuleList(QWidget* parent) : QTreeWidget(parent)
{
    setHeaderLabels({tr("Rule"), tr("Verdict"), tr("Condition")});
    styleAsTable(*this);
}

void RuleList::showCheck(const MappingCheck& check)
{
    clear();
    for (const auto& [rule, condition, failure] : check.rules) {
        auto* item = new QTreeWidgetItem(
            this, {qs(rule), failure ? tr("✗ broken") : tr("✓ holds"), qs(failure.value_or(condition))});
        QFont emphasis = font();
        emphasis.setBold(failure.has_value());
        item->setFont(1, emphasis);
    }
    for (const std::string& note : check.notes)
        addTopLevelItem(new QTreeWidgetItem({tr("tuner"), tr("note"), qs(note)}));
}

DifferenceList::DifferenceList(QWidget* parent) : QTreeWidget(parent)
{
    styleAsTable(*this);
}

void DifferenceList::showDifferences(const std::vector<OptionDifference>& differences, const QString& leftName)
{
    clear();
    setHeaderLabels({tr("Option"), leftName, tr("These options"), ""});
    for (const auto& [option, left, right] : differences)
        addTopLevelItem(new QTreeWidgetItem(
            {qs(option->name), qs(left), qs(right), option->isExportOnly ? tr("export-only") : ""}));
    if (differences.empty())
        (new QTreeWidgetItem(this, {tr("The two are equal.")}))->setFirstColumnSpanned(true);
}

} // namespace ks::gui
