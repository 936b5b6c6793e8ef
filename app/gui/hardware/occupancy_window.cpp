#include "app/gui/hardware/occupancy_window.h"

#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/plot.h"

#include <QHBoxLayout>
#include <QLabel>

namespace ks::gui {
namespace {

Chart chartOf(const Target& target, const CompileReport& report, OccupancyAxis axis)
{
    const CubeDemand& demand = report.demand;
    const auto position = static_cast<std::size_t>(axis);
    const std::array titles{OccupancyWindow::tr("Units (threads) in a cube (block)"),
                            OccupancyWindow::tr("Registers of a unit (thread)"),
                            OccupancyWindow::tr("Shared memory of a cube (block)")};
    const std::array own{demand.threads, demand.registers, demand.staticSharedBytes + demand.dynamicSharedBytes};
    const Unit unit = axis == OccupancyAxis::SharedBytes ? Unit::Bytes : Unit::Whole;
    const auto describe = [unit](const Point& point) {
        return QString("%1: %2").arg(tickText(point.x, unit), percentText(point.y));
    };

    Series curve{.mark = Mark::Line, .describe = describe};
    for (const auto& [amount, fraction] : occupancyCurve(target, demand, axis))
        curve.points.push_back({static_cast<double>(amount), fraction});
    Series config{.name = OccupancyWindow::tr("This config"),
                  .mark = Mark::Rings,
                  .color = Tone::Warning,
                  .points = {{static_cast<double>(own[position]), report.occupancy->fraction}},
                  .describe = describe};
    return {.x = {.title = titles[position], .unit = unit},
            .y = {.title = OccupancyWindow::tr("Occupancy"), .unit = Unit::Fraction, .from = -0.03, .to = 1.05},
            .series = {std::move(curve), std::move(config)}};
}

} // namespace

OccupancyWindow::OccupancyWindow(QWidget* parent) : QDialog(parent), m_heading(paragraph(Voice::Body))
{
    setWindowTitle(tr("Occupancy"));
    resize(1020, 380);
    auto* plots = new QHBoxLayout;
    for (Plot*& plot : m_plots)
        plots->addWidget(plot = new Plot);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_heading);
    layout->addLayout(plots, 1);
}

void OccupancyWindow::showReport(const Target& target, const CompileReport& report, const QString& config)
{
    const QString subject = tr("%1 on %2").arg(config, qs(target.title));
    m_heading->setText(tr("%1\n%2, limited by %3. Each plot varies one demand and holds the other two.")
                           .arg(subject, percentText(report.occupancy->fraction), limiterText(*report.occupancy)));
    for (std::size_t axis = 0; axis < m_plots.size(); ++axis) {
        Chart chart = chartOf(target, report, static_cast<OccupancyAxis>(axis));
        chart.provenance = tr("%1, calculated").arg(subject);
        m_plots[axis]->setChart(std::move(chart));
    }
}

void OccupancyWindow::showMessage(const QString& text)
{
    m_heading->setText(text);
    for (Plot* plot : m_plots)
        plot->setChart({});
}

QString percentText(double fraction)
{
    return QString::number(100 * fraction, 'g', 3) + '%';
}

QString limiterText(const Occupancy& occupancy)
{
    return qs(occupancy.limiter).replace('+', ", ");
}

} // namespace ks::gui
