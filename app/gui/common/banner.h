#pragma once

#include "app/gui/common/theme.h"

#include <QWidget>

class QLabel;

namespace ks::gui {

/// A tinted strip of plain text above a view, hidden while it has nothing to say.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Closing { ByUser, ByOwner };

    explicit Banner(Closing closing = Closing::ByUser, QWidget* parent = nullptr);

    void showMessage(Tone tone, const QString& text);
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_label;
    Tone m_tone = Tone::Accent;
};

} // namespace ks::gui
