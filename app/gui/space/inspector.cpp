#include "app/gui/space/inspector.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/space/copy_menu.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QDialog>
#include <QEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>
#include <QToolTip>

#include <algorithm>

namespace ks::gui {

Inspector::Inspector(Workspace& workspace, Profiler& profiler, QWidget* compileSection, QWidget* parent)
    : QScrollArea(parent), m_workspace(workspace), m_profiler(profiler), m_id(plainLabel()), m_text(new QLabel),
      m_logButton(new QPushButton(tr("Show the log")))
{
    m_id->setObjectName("configId");
    m_text->setObjectName("configFacts");
    m_text->setTextFormat(Qt::RichText);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (QLabel* label : {m_id, m_text})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setWordWrap(true);

    auto* copyMenu = new CopyMenu(workspace, this);
    auto* copy = new QToolButton;
    copy->setText(tr("Copy"));
    copy->setMenu(copyMenu);
    copy->setPopupMode(QToolButton::InstantPopup);
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_id, 1);
    heading->addWidget(copy);

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->addLayout(heading);
    layout->addWidget(m_text);
    layout->addWidget(m_logButton);
    layout->addWidget(compileSection);
    layout->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);

    connect(copyMenu, &CopyMenu::failed, this,
            [](const QString& text) { QToolTip::showText(QCursor::pos(), plainToolTip(text)); });
    connect(m_logButton, &QPushButton::clicked, this, &Inspector::showLog);
    connect(&workspace, &Workspace::currentConfigChanged, this, &Inspector::showConfig);
    connect(&profiler, &Profiler::recordsChanged, this, &Inspector::findMeasurement);
    connect(&profiler, &Profiler::resultChanged, this, [this](std::size_t index) {
        if (m_profiler.currentRecord()->results[index].config == m_recordedConfig)
            findMeasurement();
    });
}

void Inspector::showConfig()
{
    const auto& document = m_workspace.document();
    const std::optional<Config>& config = m_workspace.currentConfig();
    m_id->setText(config ? qs(configId(*document->spec, *config)) : tr("No config"));
    const auto gather = [document, config](const Progress&) {
        return config ? configFacts(*document, *config) : QList<FactGroup>();
    };
    m_gathering.start(gather, [this](const QList<FactGroup>& facts) {
        m_facts = facts;
        findMeasurement();
    });
}

void Inspector::findMeasurement()
{
    const auto record = m_profiler.currentRecord();
    const std::optional<Config>& config = m_workspace.currentConfig();
    m_recordedConfig =
        record && config ? translateConfig(*m_workspace.document()->spec, *config, *record->spec) : std::nullopt;
    m_measurement.reset();
    if (m_recordedConfig) {
        if (const auto result = std::ranges::find(record->results, *m_recordedConfig, &Result::config);
            result != record->results.end())
            m_measurement = result->measurement;
    }
    render();
}

void Inspector::render()
{
    QList<FactGroup> groups = m_facts;
    if (m_measurement)
        groups.prepend(measurementFacts(*m_measurement));
    m_text->setText(factsAsHtml(groups, palette()));
    m_logButton->setVisible(m_measurement && !m_measurement->log.empty());
}

void Inspector::showLog()
{
    auto* log = new QPlainTextEdit(qs(m_measurement->log));
    log->setReadOnly(true);
    log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Log of %1").arg(m_id->text()));
    (new QVBoxLayout(dialog))->addWidget(log);
    dialog->resize(760, 480);
    dialog->show();
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        render();
    QScrollArea::changeEvent(event);
}

} // namespace ks::gui
