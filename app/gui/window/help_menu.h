#pragma once

class QMenu;
class QWidget;

namespace ks::gui {

QMenu* makeHelpMenu(QWidget* window);

} // namespace ks::gui
