#include "app/gui/devices/device_settings.h"

#include "app/gui/common/qt_text.h"

#include <QSettings>

namespace ks::gui {
namespace {

/// In the order of Reuse. Names outlive a change of that order.
const QStringList reuseNames{"all", "retry-doubtful", "none"};

} // namespace

RunOptions withSavedChoices(RunOptions options)
{
    QSettings settings;
    settings.beginGroup("run");
    if (settings.contains("devices")) {
        options.devices.clear();
        for (const QString& device : settings.value("devices").toStringList())
            options.devices.push_back(device.toStdString());
    }
    if (const double seconds = settings.value("timeout").toDouble(); seconds > 0)
        options.timeout = Seconds(seconds);
    if (const auto reuse = reuseNames.indexOf(settings.value("reuse").toString()); reuse >= 0)
        options.reuse = static_cast<Reuse>(reuse);
    options.warmCache = settings.value("warmCache", options.warmCache).toBool();
    options.sweepSizes = settings.value("sweepSizes", options.sweepSizes).toBool();
    return options;
}

void saveChoices(const RunOptions& options, const QStringList& remotes)
{
    QStringList devices;
    for (const std::string& device : options.devices)
        devices << qs(device);
    QSettings settings;
    settings.beginGroup("run");
    settings.setValue("devices", devices);
    settings.setValue("remotes", remotes);
    settings.setValue("timeout", options.timeout.count());
    settings.setValue("reuse", reuseNames[static_cast<int>(options.reuse)]);
    settings.setValue("warmCache", options.warmCache);
    settings.setValue("sweepSizes", options.sweepSizes);
}

QStringList savedRemotes()
{
    return QSettings().value("run/remotes").toStringList();
}

} // namespace ks::gui
