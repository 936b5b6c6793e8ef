#include "app/gui/space/why_dialog.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "core/base/text.h"
#include "core/space/why.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProcess>
#include <QScrollArea>

namespace ks::gui {

struct WhyDialog::Answer {
    std::vector<BrokenConstraint> broken;
    std::vector<Config> nearest;
    bool isInSpace = false;
    std::optional<Count> row;
};

WhyDialog::WhyDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_text(new QLineEdit), m_choosers(new QScrollArea),
      m_verdict(new Banner(Banner::Closing::ByOwner)), m_broken(new QListWidget), m_nearest(new QListWidget)
{
    setWindowTitle(tr("Why is my config missing?"));
    resize(780, 460);
    m_text->setPlaceholderText(tr("Paste name=value words, or choose the values below"));
    m_text->setAccessibleName(tr("Config"));
    m_choosers->setWidgetResizable(true);
    m_choosers->setFocusPolicy(Qt::NoFocus);
    m_broken->setObjectName("broken");
    m_broken->setWordWrap(true);
    m_broken->setSpacing(3);
    m_broken->setSelectionMode(QAbstractItemView::NoSelection);
    m_nearest->setObjectName("nearest");

    auto* answer = new QVBoxLayout;
    answer->addWidget(m_verdict);
    answer->addWidget(new QLabel(tr("What it breaks")));
    answer->addWidget(m_broken, 3);
    answer->addWidget(new QLabel(tr("The nearest valid configs (double-click to go there)")));
    answer->addWidget(m_nearest, 2);
    auto* columns = new QHBoxLayout;
    columns->addWidget(m_choosers, 1);
    columns->addLayout(answer, 2);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_text);
    layout->addLayout(columns, 1);

    connect(m_text, &QLineEdit::textEdited, this, &WhyDialog::readText);
    connect(m_nearest, &QListWidget::activated, this, [this](const QModelIndex& index) { goToNearest(index.row()); });
    connect(&m_asking, &LatestJob::failed, this,
            [this](const Error& error) { m_verdict->showMessage(Tone::Bad, error.what()); });
    connect(&workspace, &Workspace::documentChanged, this, &WhyDialog::buildChoosers);
    connect(&workspace, &Workspace::rowsChanged, this, &WhyDialog::readText);

    const KernelSpec& spec = *workspace.document()->spec;
    m_text->setText(qs(configText(spec, workspace.currentConfig().value_or(Config(spec.dimensions.size())))));
    m_text->selectAll();
    buildChoosers();
    readText();
}

void WhyDialog::buildChoosers()
{
    constexpr std::size_t mostValuesOffered = 5000;
    const KernelSpec& spec = *m_workspace.document()->spec;
    m_config.assign(spec.dimensions.size(), 0);
    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    for (std::size_t i = 0; i < spec.dimensions.size(); ++i) {
        const Dimension& dimension = spec.dimensions[i];
        QStringList texts;
        for (const Value& value :
             std::span(dimension.values).first(std::min(dimension.values.size(), mostValuesOffered)))
            texts << qs(toText(value));
        auto* chooser = new QComboBox;
        chooser->setObjectName(qs(dimension.name));
        chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        chooser->addItems(texts);
        chooser->setEnabled(texts.size() > 1);
        form->addRow(plainLabel(qs(dimension.name)), chooser);
        connect(chooser, &QComboBox::activated, this, [this, i](int position) {
            m_config[i] = position;
            m_text->setText(qs(configText(*m_workspace.document()->spec, m_config)));
            ask(m_config);
        });
    }
    m_choosers->setWidget(content);
}

void WhyDialog::readText()
{
    std::vector<std::string> words;
    for (const QString& word : QProcess::splitCommand(m_text->text()))
        words.push_back(word.toStdString());
    try {
        m_config = parseConfig(*m_workspace.document()->spec, words);
    } catch (const Error& error) {
        m_asking.cancel();
        m_broken->clear();
        m_nearest->clear();
        m_verdict->showMessage(Tone::Warning, qs(error.cause()));
        return;
    }
    const auto choosers = m_choosers->widget()->findChildren<QComboBox*>();
    for (qsizetype i = 0; i < choosers.size(); ++i)
        choosers[i]->setCurrentIndex(static_cast<int>(m_config[i]));
    ask(m_config);
}

void WhyDialog::ask(const Config& config)
{
    constexpr std::size_t nearestShown = 8;
    m_nearest->clear();
    const auto work = [document = m_workspace.document(), rows = m_workspace.rows(), config](const Progress&) {
        Answer answer{.broken = brokenConstraints(*document->spec, document->constraints, config),
                      .isInSpace = document->rows->contains(config),
                      .row = rows->rowOf(config)};
        if (!answer.isInSpace)
            answer.nearest = document->rows->nearest(config, nearestShown);
        return answer;
    };
    m_asking.start(work, [this](const Answer& answer) { showAnswer(answer); });
}

void WhyDialog::showAnswer(const Answer& answer)
{
    const Document& document = *m_workspace.document();
    if (answer.row)
        m_verdict->showMessage(Tone::Good, tr("It is there, in row %1.").arg(qs(groupDigits(*answer.row + 1))));
    else if (answer.isInSpace)
        m_verdict->showMessage(Tone::Accent,
                               tr("It is valid, but the filter hides it: %1").arg(qs(m_workspace.appliedFilter())));
    else if (answer.broken.empty())
        m_verdict->showMessage(Tone::Warning, tr("The recording does not hold it."));
    else
        m_verdict->showMessage(
            Tone::Bad, tr("It is missing because it breaks %1.").arg(qs(countOf(answer.broken.size(), "constraint"))));

    m_broken->clear();
    for (const auto& [index, numbers] : answer.broken) {
        const Constraint& constraint = document.constraints[index];
        const QString title = qs(constraint.rule.empty() ? constraint.expression.text() : constraint.rule);
        m_broken->addItem(title + (document.isActive(constraint) ? "" : tr(" (not applied)")) + "\n      " +
                          qs(numbers));
    }
    m_nearestConfigs = answer.nearest;
    for (const Config& config : answer.nearest)
        m_nearest->addItem(qs(changesText(*document.spec, m_config, config)));
}

void WhyDialog::goToNearest(int row)
{
    const Config config = m_nearestConfigs[row];
    m_workspace.setCurrentConfig(config);
    m_workspace.setSelection(explicitRows(m_workspace.document()->spec, {config}));
    accept();
}

} // namespace ks::gui
