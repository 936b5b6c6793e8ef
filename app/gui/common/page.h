#pragma once

#include <QWidget>

namespace ks::gui {

/// A page's actions() fill its menu in the window. Each has a shortcut, which works while the page shows.
class Page : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Whether work in the background has yet to change what the page shows.
    virtual bool isBusy() const { return false; }
};

} // namespace ks::gui
