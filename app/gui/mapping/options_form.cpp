#include "app/gui/mapping/options_form.h"

#include "app/gui/common/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMetaProperty>

namespace ks::gui {
namespace {

QComboBox* listOf(const std::vector<std::string>& names)
{
    auto* list = new QComboBox;
    for (const std::string& name : names)
        list->addItem(qs(name));
    return list;
}

/// Each kind of field has one user property, which reads as the option's text: a check box's as "true" or "false".
QMetaProperty valueProperty(const QWidget* field)
{
    return field->metaObject()->userProperty();
}

} // namespace

OptionsForm::OptionsForm(QWidget* parent) : QWidget(parent), m_layout(listOf(layoutNames()))
{
    auto* form = new QFormLayout(this);
    form->setVerticalSpacing(3);
    m_layout->setObjectName("layout");
    m_layout->setToolTip(tr("The generation of the file format; split is the newer"));
    form->addRow("layout", m_layout);
    connect(m_layout, &QComboBox::activated, this, &OptionsForm::edited);
    connect(this, &OptionsForm::edited, this, &OptionsForm::enableFields);

    bool isExportOnly = false;
    for (const Option& option : optionTable()) {
        if (std::exchange(isExportOnly, option.isExportOnly) != option.isExportOnly) {
            auto* heading = new QLabel(tr("<b>Export only</b><br>Just the original compiler acts on these."));
            heading->setContentsMargins(0, 8, 0, 2);
            form->addRow(heading);
        }
        addField(*form, option);
    }
    setMapping({});
}

void OptionsForm::setMapping(const MappingFile& mapping)
{
    m_given = mapping;
    m_layout->setCurrentText(qs(nameOf(mapping.layout)));
    for (std::size_t index = 0; index < m_fields.size(); ++index)
        valueProperty(m_fields[index]).write(m_fields[index], qs(optionTable()[index].textIn(mapping.options)));
    enableFields();
}

MappingFile OptionsForm::mapping() const
{
    MappingFile mapping = m_given;
    mapping.layout = chosenLayout();
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        const QString text = valueProperty(m_fields[index]).read(m_fields[index]).toString();
        optionTable()[index].setIn(mapping.options, text.trimmed().toStdString());
    }
    checkLayoutHolds(mapping.options, mapping.layout);
    return mapping;
}

void OptionsForm::addField(QFormLayout& form, const Option& option)
{
    QWidget* field = nullptr;
    if (option.kind() == Option::Kind::Switch) {
        auto* box = new QCheckBox(qs(option.name));
        connect(box, &QCheckBox::clicked, this, &OptionsForm::edited);
        form.addRow(field = box);
    } else if (option.kind() == Option::Kind::Fusion) {
        QComboBox* list = listOf(fusionStrategyNames());
        connect(list, &QComboBox::activated, this, &OptionsForm::edited);
        form.addRow(qs(option.name), field = list);
    } else {
        auto* line = new QLineEdit;
        line->setPlaceholderText(option.kind() == Option::Kind::Sizes ? "x, y, z" : "none");
        connect(line, &QLineEdit::textEdited, this, &OptionsForm::edited);
        form.addRow(qs(option.name), field = line);
    }
    field->setObjectName(qs(option.name));
    field->setToolTip(qs(option.help) + (option.isSplitOnly ? tr(" (split layout only)") : ""));
    m_fields.push_back(field);
}

Layout OptionsForm::chosenLayout() const
{
    return static_cast<Layout>(m_layout->currentIndex());
}

/// A field that the layout lacks stays enabled while it holds something, so that the user can clear it.
void OptionsForm::enableFields()
{
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        const Option& option = optionTable()[index];
        const bool isInUse = valueProperty(m_fields[index]).read(m_fields[index]).toString() != qs(option.textIn({}));
        m_fields[index]->setEnabled(option.existsIn(chosenLayout()) || isInUse);
    }
}

} // namespace ks::gui
