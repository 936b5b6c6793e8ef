#include "app/gui/space/copy_menu.h"

#include "app/gui/common/qt_text.h"
#include "core/space/export.h"
#include "core/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>

namespace ks::gui {

CopyMenu::CopyMenu(const Workspace& workspace, QWidget* parent) : QMenu(tr("&Copy as"), parent)
{
    const auto offer = [this, &workspace](const QString& title,
                                          std::string (*textOf)(const KernelSpec&, const Config&)) {
        addAction(title, this, [this, &workspace, textOf] {
            try {
                if (const auto& config = workspace.currentConfig())
                    QGuiApplication::clipboard()->setText(qs(textOf(*workspace.document()->spec, *config)));
            } catch (const Error& error) {
                emit failed(error.what());
            }
        });
    };
    offer(tr("&Text"), configText);
    offer(tr("-&D flags"), configFlags);
    offer(tr("&JSON"), configJson);
    offer(tr("&ID"), configId);
}

} // namespace ks::gui
