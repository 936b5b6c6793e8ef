#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

namespace ks::gui {

struct FileType {
    QString name;
    QString suffix; ///< Without the dot.
};

/// Asks where to save and as which of `types`, then calls `save`. An Error that it throws is shown in a box.
void saveWithDialog(QWidget* parent, const QString& title, const QString& stem, const std::vector<FileType>& types,
                    const std::function<void(const std::filesystem::path&, std::size_t type)>& save);

} // namespace ks::gui
