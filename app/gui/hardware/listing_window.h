#pragma once

#include "core/measure/compiled.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QTabWidget;

namespace ks::gui {

/// What the compiler read and wrote for one config.
class ListingWindow : public QDialog {
    Q_OBJECT

public:
    enum class Part { Input, Log, Ptx };

    explicit ListingWindow(QWidget* parent = nullptr);

    void showPart(Part part);
    void showListing(const QString& heading, const Compiled& compiled);

private:
    QPlainTextEdit* viewOf(Part part) const;
    void findNext();

    QLabel* m_heading;
    QTabWidget* m_tabs;
    QLineEdit* m_search;
};

} // namespace ks::gui
