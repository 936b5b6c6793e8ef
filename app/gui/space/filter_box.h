#pragma once

#include "core/expr/expression.h"

#include <QLineEdit>
#include <QTimer>

class QCompleter;
class QStringListModel;

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Edits the workspace's filter: completes names, underlines a mistake, and applies a sound filter as it is typed.
class FilterBox : public QLineEdit {
    Q_OBJECT

public:
    explicit FilterBox(Workspace& workspace, QWidget* parent = nullptr);

    /// The characters with a wavy line under them; empty when the text is sound.
    QString underlinedText() const;

signals:
    /// Enter was pressed on a text with a mistake.
    void refused(const ks::Error& error);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showFilter();
    void gatherNames();
    void check();
    void apply();
    QString wordBeforeCursor() const;
    void offerCompletions();
    void complete(const QString& name);
    std::pair<qsizetype, qsizetype> mistakeSpan() const;

    Workspace& m_workspace;
    QStringListModel* m_names;
    QCompleter* m_completer;
    QTimer m_pause;
    std::optional<ExpressionError> m_mistake;
    bool m_applying = false;
    /// Whether the workspace's filter is an unfinished draft of the text, which the next one replaces in the history.
    bool m_drafting = false;
};

} // namespace ks::gui
