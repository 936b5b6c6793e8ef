#include "app/gui/common/file_dialogs.h"

#include "core/base/error.h"

#include <QFileDialog>
#include <QMessageBox>

namespace ks::gui {
namespace {

/// A suffix that the user typed outranks the type chosen in the list, unless it fits that type too.
std::size_t typeOf(const QString& file, const std::vector<FileType>& types, std::size_t chosen)
{
    const auto fits = [&](const FileType& type) { return file.endsWith('.' + type.suffix, Qt::CaseInsensitive); };
    const auto typed = std::ranges::find_if(types, fits);
    return fits(types[chosen]) || typed == types.end() ? chosen : typed - types.begin();
}

} // namespace

void saveWithDialog(QWidget* parent, const QString& title, const QString& stem, const std::vector<FileType>& types,
                    const std::function<void(const std::filesystem::path&, std::size_t type)>& save)
{
    QStringList filters;
    for (const FileType& type : types)
        filters << QString("%1 (*.%2)").arg(type.name, type.suffix);

    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(types.front().suffix);
    dialog.selectFile(QString(stem).replace('/', '-').replace('.', '-'));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(types[filters.indexOf(filter)].suffix); });
    if (dialog.exec() != QDialog::Accepted)
        return;

    const QString file = dialog.selectedFiles().front();
    try {
        save(file.toStdString(), typeOf(file, types, filters.indexOf(dialog.selectedNameFilter())));
    } catch (const Error& error) {
        QMessageBox box(QMessageBox::Warning, title, error.what(), QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

} // namespace ks::gui
