#pragma once

#include "core/tile/loads.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace ks::gui {

class Banner;

/// The step that covers a set of loads, drawn once for each load as that load tiles it. The loads can be edited.
class LoadsView : public QWidget {
    Q_OBJECT

public:
    LoadsView();

    /// Shows the spec's [[loads]].
    void showLoads(const KernelSpec& spec, const Config& config);

private:
    void refresh();
    void showCover(const LoadSet& loads);
    void showContraction(const LoadSet& loads);

    QLineEdit* m_operands;
    QLineEdit* m_output;
    Banner* m_step;
    Banner* m_contraction;
    QWidget* m_pictures;
    QGridLayout* m_pictureGrid;
};

} // namespace ks::gui
