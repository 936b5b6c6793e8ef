#include "app/gui/space/constraints_panel.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "core/base/text.h"
#include "core/workspace/workspace.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace ks::gui {
namespace {

constexpr int toneRole = ConstraintsPanel::effectRole + 1;

/// The switch and the constraint's text, with its effect on a line below.
class ConstraintDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {100, 2 * option.fontMetrics.height() + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem blank = option;
        initStyleOption(&blank, index);
        const QString text = std::exchange(blank.text, {});
        const QStyle* style = option.widget->style();
        style->drawControl(QStyle::CE_ItemViewItem, &blank, painter, option.widget);

        const QRect area =
            style->subElementRect(QStyle::SE_ItemViewItemText, &blank, option.widget).adjusted(2, 4, -4, -4);
        const auto drawLine = [&](const QString& line, Qt::Alignment alignment, const QColor& color) {
            painter->setPen(color);
            painter->drawText(area, static_cast<int>(alignment),
                              option.fontMetrics.elidedText(line, Qt::ElideRight, area.width()));
        };
        const QColor muted = toneColor(Tone::Muted, option.palette);
        drawLine(text, Qt::AlignTop, blank.checkState == Qt::Checked ? option.palette.color(QPalette::Text) : muted);
        drawLine(index.data(ConstraintsPanel::effectRole).toString(), Qt::AlignBottom,
                 toneColor(static_cast<Tone>(index.data(toneRole).toInt()), option.palette));
    }
};

void describe(QListWidgetItem* item, const Constraint& constraint, const QString& effect, Tone tone = Tone::Muted)
{
    item->setData(ConstraintsPanel::effectRole, effect);
    item->setData(toneRole, static_cast<int>(tone));
    const QString rule = constraint.rule.empty() ? QString() : qs(constraint.rule) + '\n';
    item->setToolTip(plainToolTip(rule + qs(constraint.expression.text()) + '\n' + effect));
}

QString effectText(const ConstraintEffect& effect, const Count& rows)
{
    if (effect.isGuard)
        return ConstraintsPanel::tr("guards another constraint");
    if (effect.isRedundant)
        return ConstraintsPanel::tr("redundant: the others imply it");
    if (!effect.removed)
        return ConstraintsPanel::tr("too large to count without it");
    if (*effect.removed == 0)
        return ConstraintsPanel::tr("alone removes nothing");
    const double percent = 100 * effect.removed->toDouble() / (*effect.removed + rows).toDouble();
    return ConstraintsPanel::tr("alone removes %1 (%2%)")
        .arg(qs(formatCount(*effect.removed)))
        .arg(percent, 0, 'f', percent < 1 ? 1 : 0);
}

} // namespace

ConstraintsPanel::ConstraintsPanel(Workspace& workspace, QWidget* parent) : QListWidget(parent), m_workspace(workspace)
{
    setAccessibleName(tr("Constraints"));
    setItemDelegate(new ConstraintDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    setUniformItemSizes(true);
    connect(&workspace, &Workspace::documentChanged, this, &ConstraintsPanel::showDocument);
    connect(&workspace, &Workspace::openFailed, this, &ConstraintsPanel::showSwitches);
    connect(this, &QListWidget::itemChanged, this, &ConstraintsPanel::applySwitch);
}

void ConstraintsPanel::showDocument()
{
    const auto& document = m_workspace.document();
    const QSignalBlocker notByUser(this);
    // Items are kept, and with them the scroll position and the keyboard's place.
    while (count() > std::ssize(document->constraints))
        delete takeItem(count() - 1);
    for (int row = 0; const Constraint& constraint : document->constraints) {
        QListWidgetItem* line = row < count() ? item(row) : new QListWidgetItem(this);
        const bool onlyMarks = !constraint.rule.empty() && !document->request.targetRemovesRows;
        line->setText(qs(constraint.rule.empty() ? "" : constraint.rule + ": ") +
                      qs(constraint.expression.text()).simplified());
        line->setFlags(Qt::ItemIsEnabled | (onlyMarks ? Qt::NoItemFlags : Qt::ItemIsUserCheckable));
        describe(line, constraint,
                 onlyMarks                        ? tr("marks configs, hides none")
                 : document->isActive(constraint) ? ""
                                                  : tr("switched off"));
        ++row;
    }
    showSwitches();

    m_weighing.cancel();
    if (document->recording)
        return;
    const auto weigh = [document](const Progress& progress) {
        const std::vector<Constraint> active = document->activeConstraints();
        const bool isEmpty = document->rows->count() == 0;
        return std::pair(constraintEffects(document->spec, active, progress),
                         isEmpty ? conflictingConstraints(document->spec, active, progress)
                                 : std::vector<std::size_t>());
    };
    m_weighing.start(weigh, [this](const auto& answer) { showEffects(answer.first, answer.second); });
}

void ConstraintsPanel::showSwitches()
{
    const QSignalBlocker notByUser(this);
    for (int row = 0; row < count(); ++row) {
        const Document& document = *m_workspace.document();
        item(row)->setCheckState(document.isActive(document.constraints[row]) ? Qt::Checked : Qt::Unchecked);
    }
}

void ConstraintsPanel::showEffects(const std::vector<ConstraintEffect>& effects,
                                   const std::vector<std::size_t>& conflict)
{
    const Document& document = *m_workspace.document();
    const QSignalBlocker notByUser(this);
    std::size_t active = 0;
    for (int row = 0; row < count(); ++row) {
        const Constraint& constraint = document.constraints[row];
        if (!document.isActive(constraint))
            continue;
        if (std::ranges::count(conflict, active) > 0)
            describe(item(row), constraint, tr("in conflict: empties the space"), Tone::Bad);
        else
            describe(item(row), constraint, effectText(effects[active], document.rows->count()),
                     effects[active].isRedundant && constraint.rule.empty() ? Tone::Warning : Tone::Muted);
        ++active;
    }
}

void ConstraintsPanel::applySwitch(QListWidgetItem* item)
{
    OpenRequest request = m_workspace.request();
    const std::string& text = m_workspace.document()->constraints[row(item)].expression.text();
    if (item->checkState() == Qt::Checked)
        request.switchedOff.erase(text);
    else
        request.switchedOff.insert(text);
    m_workspace.reopen(request);
}

} // namespace ks::gui
