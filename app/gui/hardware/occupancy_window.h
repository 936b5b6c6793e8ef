#pragma once

#include "core/workspace/compile_report.h"

#include <QDialog>

#include <array>

class QLabel;

namespace ks::gui {

class Plot;

/// A compiled config's occupancy against its block size, registers and shared memory.
class OccupancyWindow : public QDialog {
    Q_OBJECT

public:
    explicit OccupancyWindow(QWidget* parent = nullptr);

    /// The report must have an occupancy.
    void showReport(const Target& target, const CompileReport& report, const QString& config);
    void showMessage(const QString& text);

private:
    QLabel* m_heading;
    std::array<Plot*, 3> m_plots{};
};

/// "37.5%"
QString percentText(double fraction);
/// "warps, registers"
QString limiterText(const Occupancy& occupancy);

} // namespace ks::gui
