#include "app/gui/devices/device_button.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/devices/device_dialog.h"
#include "app/gui/devices/device_settings.h"
#include "core/workspace/profiler.h"

namespace ks::gui {

DeviceButton::DeviceButton(Profiler& profiler, QWidget* parent) : QToolButton(parent), m_profiler(profiler)
{
    setAccessibleName(tr("Devices"));
    profiler.setOptions(withSavedChoices(profiler.options()));
    connect(this, &QToolButton::clicked, this, &DeviceButton::openDialog);
    connect(&profiler, &Profiler::optionsChanged, this, &DeviceButton::refresh);
    connect(&m_job, &LatestJob::runningChanged, this, &DeviceButton::refresh);
    connect(&m_job, &LatestJob::failed, this, [this](const Error& error) { m_survey.whyNoDefault = error.what(); });
    m_job.start([](const Progress& progress) { return surveyDevices({}, progress); },
                [this](DeviceSurvey survey) { m_survey = std::move(survey); });
}

void DeviceButton::openDialog()
{
    auto* dialog = new DeviceDialog(m_profiler, window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QStringList DeviceButton::chosenNames() const
{
    const auto& found = m_survey.devices;
    QStringList names;
    for (const std::string& id : m_profiler.options().devices) {
        const auto device = std::ranges::find(found, id, &FoundDevice::id);
        names << qs(device == found.end() ? id : device->info.model);
    }
    if (const auto device = std::ranges::find_if(found, &FoundDevice::isDefault);
        names.isEmpty() && device != found.end())
        names << qs(device->info.model);
    return names;
}

void DeviceButton::refresh()
{
    const RunOptions& options = m_profiler.options();
    const QStringList names = chosenNames();
    const QString first = names.value(0, isBusy() ? tr("default") : tr("none"));
    QString text = fontMetrics().elidedText(first, Qt::ElideRight, fontMetrics().averageCharWidth() * 22);
    if (names.size() > 1)
        text += QString(" +%1").arg(names.size() - 1);

    // These choices are remembered and change what a run means, so they stay in sight.
    QStringList unusual;
    if (options.warmCache)
        unusual << tr("warm");
    if (options.reuse == Reuse::None)
        unusual << tr("afresh");
    if (options.sweepSizes)
        unusual << tr("all sizes");
    if (!unusual.isEmpty())
        text += QString(" (%1)").arg(unusual.join(", "));

    setText(plainMenuText(tr("Device: %1").arg(text)));
    const QString detail = names.isEmpty() ? qs(m_survey.whyNoDefault) : names.join('\n');
    setToolTip(plainToolTip(tr("%1\n\nClick to choose devices and how to measure.").arg(detail).trimmed()));
}

} // namespace ks::gui
