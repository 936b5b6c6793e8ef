#include "app/gui/space/constants_panel.h"

#include "app/gui/common/qt_text.h"
#include "core/workspace/workspace.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include <algorithm>

namespace ks::gui {
namespace {

QString sizeText(const std::vector<NamedValue>& size)
{
    QStringList words;
    for (const auto& [name, value] : size)
        words << qs(name + "=" + toText(value));
    return words.join(' ');
}

} // namespace

ConstantsPanel::ConstantsPanel(Workspace& workspace, QWidget* parent) : QScrollArea(parent), m_workspace(workspace)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&workspace, &Workspace::documentChanged, this, &ConstantsPanel::showDocument);
    connect(&workspace, &Workspace::openFailed, this, &ConstantsPanel::showValues);
}

void ConstantsPanel::showDocument()
{
    const KernelSpec& spec = *m_workspace.document()->spec;
    QStringList shape;
    for (const NamedValue& constant : spec.constants)
        shape << qs(constant.name);
    for (const auto& size : spec.sizes)
        shape << sizeText(size);
    // Keeping the form keeps the keyboard's place in it.
    if (std::exchange(m_shape, shape) != shape || !widget())
        rebuild();
    showValues();
}

void ConstantsPanel::rebuild()
{
    const KernelSpec& spec = *m_workspace.document()->spec;
    for (QLineEdit* editor : std::exchange(m_editors, {}))
        editor->disconnect(this);
    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    form->setVerticalSpacing(3);
    if (spec.constants.empty()) {
        QLabel* note = plainLabel(tr("This file has no constants."));
        note->setEnabled(false);
        form->addRow(note);
    } else {
        form->addRow(makeSizeChooser());
    }
    for (const NamedValue& constant : spec.constants) {
        auto* editor = m_editors.emplace_back(new QLineEdit);
        editor->setObjectName(qs(constant.name));
        editor->setAccessibleName(qs(constant.name));
        editor->setToolTip(tr("Clear it to return to the file's value"));
        form->addRow(plainLabel(qs(constant.name)), editor);
        connect(editor, &QLineEdit::editingFinished, this, [this, editor, name = constant.name] {
            if (editor->isModified())
                overrideConstant(name, editor->text().trimmed());
            editor->setModified(false);
        });
    }
    setWidget(content);
}

QComboBox* ConstantsPanel::makeSizeChooser()
{
    const auto& sizes = m_workspace.document()->spec->sizes;
    auto* chooser = new QComboBox;
    chooser->setAccessibleName(tr("Problem size"));
    chooser->setPlaceholderText(tr("Your own values"));
    chooser->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    chooser->addItem(tr("As in the file"));
    for (const auto& size : sizes)
        chooser->addItem(sizeText(size));
    connect(chooser, &QComboBox::activated, this,
            [this, sizes](int choice) { setOverrides(choice == 0 ? std::vector<NamedValue>() : sizes[choice - 1]); });
    return chooser;
}

void ConstantsPanel::showValues()
{
    if (m_editors.isEmpty())
        return;
    const Document& document = *m_workspace.document();
    const std::vector<NamedValue>& overrides = document.request.constants;
    for (qsizetype i = 0; i < m_editors.size(); ++i) {
        const NamedValue& constant = document.spec->constants[i];
        QFont editorFont = font();
        editorFont.setBold(std::ranges::count(overrides, constant.name, &NamedValue::name) > 0);
        m_editors[i]->setFont(editorFont);
        if (!m_editors[i]->isModified())
            m_editors[i]->setText(qs(toText(constant.value)));
    }
    auto* chooser = widget()->findChild<QComboBox*>();
    chooser->setCurrentIndex(overrides.empty() ? 0 : chooser->findText(sizeText(overrides)));
}

void ConstantsPanel::overrideConstant(const std::string& name, const QString& text)
{
    std::vector<NamedValue> constants = m_workspace.request().constants;
    std::erase_if(constants, [&name](const NamedValue& constant) { return constant.name == name; });
    if (!text.isEmpty())
        constants.push_back({name, parseValue(text.toStdString())});
    setOverrides(std::move(constants));
}

void ConstantsPanel::setOverrides(std::vector<NamedValue> constants)
{
    OpenRequest request = m_workspace.request();
    request.constants = std::move(constants);
    m_workspace.reopen(request);
}

} // namespace ks::gui
