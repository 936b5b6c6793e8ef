#pragma once

#include <QTabBar>

namespace ks::gui {

/// Tabs within a page, drawn as plain words so that they do not compete with the window's own.
class ViewTabs : public QTabBar {
    Q_OBJECT

public:
    explicit ViewTabs(const QString& accessibleName, QWidget* parent = nullptr);

protected:
    QSize tabSizeHint(int index) const override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace ks::gui
