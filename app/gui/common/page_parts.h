#pragma once

#include <QLabel>

class QAction;
class QPushButton;

namespace ks::gui {

enum class Voice { Body, Quiet, Strong, Large };

/// Plain text that wraps, and never makes its page wider.
QLabel* paragraph(Voice voice, const QString& text = {});
/// Sets the text, and hides the label while there is none.
void showText(QLabel& label, const QString& text);

/// A button that triggers the action and is enabled with it.
QPushButton* buttonFor(QAction& action, const QString& text);

/// A figure over a word on what it is: "50.20 µs" over "best so far".
class Figure : public QWidget {
    Q_OBJECT

public:
    explicit Figure(QWidget* parent = nullptr);

    /// Hidden while the value is empty.
    void set(const QString& value, const QString& caption);

private:
    QLabel* m_value;
    QLabel* m_caption;
};

/// Fills a view that has nothing to show yet with why, and a button for the next step.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(QWidget* parent = nullptr);

    /// Without `action` there is no button.
    void set(const QString& title, const QString& advice, const QString& action = {});

signals:
    void actionTaken();

private:
    QLabel* m_title;
    QLabel* m_advice;
    QPushButton* m_button;
};

} // namespace ks::gui
