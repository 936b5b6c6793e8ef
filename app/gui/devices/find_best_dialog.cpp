#include "app/gui/devices/find_best_dialog.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QSettings>
#include <QSpinBox>

namespace ks::gui {
namespace {

QSpinBox* spinBox(const QString& name, int least, const QVariant& value, const QString& suffix = {})
{
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(least, std::numeric_limits<int>::max());
    box->setValue(value.toInt());
    box->setSuffix(suffix);
    return box;
}

} // namespace

FindBestDialog::FindBestDialog(RunOptions base, const Count& rows, QWidget* parent)
    : QDialog(parent), m_base(std::move(base)), m_byConfigs(new QRadioButton(tr("Stop after this many &configs:"))),
      m_byTime(new QRadioButton(tr("Stop after this &time:"))),
      m_configs(spinBox(tr("Configs"), 1, QSettings().value("findBest/configs", 100))),
      m_minutes(spinBox(tr("Minutes"), 1, QSettings().value("findBest/minutes", 10), tr(" min"))),
      m_seed(spinBox(tr("Seed"), 0, QSettings().value("findBest/seed", 0)))
{
    setWindowTitle(tr("Find best"));
    QLabel* summary = plainLabel(tr("Searches %1, learning from each result, and from stored ones, which to try next.")
                                     .arg(qs(countOf(rows, "config"))));
    summary->setWordWrap(true);
    m_seed->setToolTip(tr("With the same seed and the same results, the search makes the same choices"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(this);
    form->setVerticalSpacing(10);
    form->addRow(summary);
    form->addRow(m_byConfigs, m_configs);
    form->addRow(m_byTime, m_minutes);
    form->addRow(tr("&Seed:"), m_seed);
    form->addRow(buttons);
    buttons->addButton(tr("&Find best"), QDialogButtonBox::AcceptRole)->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &FindBestDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const auto& [choice, box] : {std::pair(m_byConfigs, m_configs), std::pair(m_byTime, m_minutes)}) {
        box->setEnabled(false);
        connect(choice, &QRadioButton::toggled, box, &QWidget::setEnabled);
    }
    const bool byTime = QSettings().value("findBest/byTime").toBool();
    (byTime ? m_byTime : m_byConfigs)->setChecked(true);
    QSpinBox* budget = byTime ? m_minutes : m_configs;
    budget->setFocus();
    budget->selectAll();
}

RunOptions FindBestDialog::options() const
{
    RunOptions options = m_base;
    options.strategy = StrategyKind::Guided;
    options.seed = m_seed->value();
    options.configBudget.reset();
    options.timeBudget.reset();
    if (m_byTime->isChecked())
        options.timeBudget = std::chrono::minutes(m_minutes->value());
    else
        options.configBudget = m_configs->value();
    return options;
}

void FindBestDialog::accept()
{
    QSettings settings;
    settings.beginGroup("findBest");
    settings.setValue("byTime", m_byTime->isChecked());
    settings.setValue("configs", m_configs->value());
    settings.setValue("minutes", m_minutes->value());
    settings.setValue("seed", m_seed->value());
    QDialog::accept();
}

} // namespace ks::gui
