#pragma once

#include <QWidget>

namespace ks::gui {

/// What the window offers before a file is open: the examples, recent files and a few actions.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(const QList<QAction*>& offeredActions, QWidget* parent = nullptr);

signals:
    void chosen(const QString& path);
};

} // namespace ks::gui
