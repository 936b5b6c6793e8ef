#include "app/gui/hardware/target_chooser.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/qt_text.h"
#include "core/workspace/compile_target.h"
#include "core/workspace/workspace.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QHBoxLayout>

namespace ks::gui {

TargetChooser::TargetChooser(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_list(new QComboBox), m_hideBox(new QCheckBox(tr("Hide unfit")))
{
    m_list->setAccessibleName(tr("Target"));
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setMinimumContentsLength(9);
    m_list->setMaxVisibleItems(30);
    m_list->view()->installEventFilter(this);
    m_hideBox->setToolTip(tr("Hide the configs that break the target's rules; otherwise they are only marked"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_list);
    layout->addWidget(m_hideBox);

    addCommand(this, tr("Choose &Target…"), QKeySequence("Ctrl+Shift+T"), [this] {
        m_list->setFocus();
        m_list->showPopup();
    });
    m_hideAction = addCommand(this, tr("&Hide Configs That Break Its Rules"), QKeySequence("Ctrl+Shift+H"),
                              [this](bool hides) { setHiding(hides); });
    m_hideAction->setCheckable(true);

    connect(m_list, &QComboBox::activated, this, &TargetChooser::choose);
    connect(m_hideBox, &QCheckBox::clicked, this, &TargetChooser::setHiding);
    connect(&workspace, &Workspace::documentChanged, this, &TargetChooser::showRequest);
    connect(&workspace, &Workspace::openFailed, this, &TargetChooser::showRequest);
    for (const std::string& name : targetNames())
        m_choices.push_back({name});
    showRequest();
}

bool TargetChooser::eventFilter(QObject* watched, QEvent* event)
{
    // Asking for devices starts workers, so it waits until somebody looks at the list.
    if (event->type() == QEvent::Show && !std::exchange(m_hasLooked, true))
        findChoices();
    return QWidget::eventFilter(watched, event);
}

void TargetChooser::findChoices()
{
    const auto find = [](const Progress& progress) {
        std::vector<Choice> choices;
        for (const std::string& name : targetNames())
            choices.push_back({name, describeTarget(name)});
        for (const FoundDevice& device : surveyDevices({}, progress).devices)
            choices.push_back({device.id, device.info.model});
        return choices;
    };
    m_job.start(find, [this](std::vector<Choice> choices) {
        m_choices = std::move(choices);
        const int highlighted = m_list->view()->currentIndex().row();
        showRequest();
        if (m_list->view()->isVisible()) {
            m_list->showPopup();
            m_list->view()->setCurrentIndex(m_list->model()->index(highlighted, 0));
        }
    });
}

void TargetChooser::showRequest()
{
    const OpenRequest& request = m_workspace.request();
    m_list->clear();
    m_list->addItem(tr("No target"), QString(""));
    for (const auto& [name, title] : m_choices) {
        m_list->addItem(qs(name), qs(name));
        m_list->setItemData(m_list->count() - 1, plainToolTip(qs(title)), Qt::ToolTipRole);
    }
    if (m_list->findData(qs(request.target)) < 0)
        m_list->addItem(qs(std::filesystem::path(request.target).filename().string()), qs(request.target));
    m_list->addItem(tr("From a file…"));
    m_list->setCurrentIndex(m_list->findData(qs(request.target)));

    const auto& document = m_workspace.document();
    m_list->setToolTip(document && document->target ? plainToolTip(tr("Target: %1").arg(qs(document->target->title)))
                                                    : tr("The hardware whose rules apply"));
    setEnabled(document != nullptr);
    for (QAction* action : actions())
        action->setEnabled(document != nullptr);
    m_hideBox->setEnabled(!request.target.empty());
    m_hideBox->setChecked(request.targetRemovesRows);
    m_hideAction->setChecked(request.targetRemovesRows);
}

void TargetChooser::choose(int index)
{
    OpenRequest request = m_workspace.request();
    if (const QVariant name = m_list->itemData(index); name.isValid()) {
        request.target = name.toString().toStdString();
    } else {
        const QString file = QFileDialog::getOpenFileName(this, tr("Choose a target"), {}, tr("Targets (*.toml)"));
        if (file.isEmpty())
            return showRequest();
        request.target = file.toStdString();
    }
    m_workspace.reopen(request);
}

void TargetChooser::setHiding(bool hides)
{
    OpenRequest request = m_workspace.request();
    request.targetRemovesRows = hides;
    m_workspace.reopen(request);
}

} // namespace ks::gui
