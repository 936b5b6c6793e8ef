#pragma once

#include "core/mapping/mapping_file.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace ks::gui {

/// A field for each mapping option, named as the option is. Export-only ones stand apart.
class OptionsForm : public QWidget {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget* parent = nullptr);

    void setMapping(const MappingFile& mapping);
    /// Throws an Error that names the first field that cannot be read.
    MappingFile mapping() const;

signals:
    void edited();

private:
    void addField(QFormLayout& form, const Option& option);
    Layout chosenLayout() const;
    void enableFields();

    MappingFile m_given;
    QComboBox* m_layout;
    std::vector<QWidget*> m_fields; ///< In the order of optionTable().
};

} // namespace ks::gui
