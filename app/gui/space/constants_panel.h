#pragma once

#include "core/expr/value.h"

#include <QScrollArea>

#include <vector>

class QComboBox;
class QLineEdit;

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Edits the spec's constants, one at a time or by choosing one of its sizes. The file is never written.
class ConstantsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ConstantsPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showDocument();
    void rebuild();
    void showValues();
    QComboBox* makeSizeChooser();
    void overrideConstant(const std::string& name, const QString& text);
    void setOverrides(std::vector<NamedValue> constants);

    Workspace& m_workspace;
    QList<QLineEdit*> m_editors;
    /// The names and sizes that the form was built for.
    QStringList m_shape;
};

} // namespace ks::gui
