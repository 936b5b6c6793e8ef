#include "app/gui/window/appearance.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "core/base/installation.h"

#include <QApplication>
#include <QIcon>
#include <QSettings>

namespace ks::gui {
namespace {

constexpr auto darkKey = "darkTheme";

} // namespace

void setUpApplication()
{
    QApplication::setOrganizationName("kernelscope");
    QApplication::setApplicationName("kernelscope");
    QApplication::setApplicationDisplayName("Kernelscope");
    QApplication::setApplicationVersion(qs(productVersion()));
    QApplication::setDesktopFileName("kernelscope");
    QApplication::setWindowIcon(QIcon((resourceFolder() / "icons/kernelscope.svg").c_str()));
    applyTheme(QSettings().value(darkKey, isDark(QApplication::palette())).toBool() ? Theme::Dark : Theme::Light);
}

void chooseDarkTheme(bool dark)
{
    QSettings().setValue(darkKey, dark);
    applyTheme(dark ? Theme::Dark : Theme::Light);
}

} // namespace ks::gui
