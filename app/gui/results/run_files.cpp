#include "app/gui/results/run_files.h"

#include "app/gui/common/file_dialogs.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/results/tasks.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/results/export.h"

#include <QFileDialog>

namespace ks::gui {

RunLoader frozen(std::span<const SharedRun> records)
{
    std::vector<SharedRun> copies;
    for (const SharedRun& record : records)
        copies.push_back(std::make_shared<const RunRecord>(*record));
    return [copies] { return copies; };
}

std::vector<std::filesystem::path> askForRunFiles(QWidget* parent, const QString& title)
{
    std::vector<std::filesystem::path> paths;
    const QString filters = Tasks::tr("Recordings and run files (*.json *.gz);;All files (*)");
    for (const QString& file : QFileDialog::getOpenFileNames(parent, title, {}, filters))
        paths.emplace_back(file.toStdString());
    return paths;
}

void askToExport(QWidget* parent, Tasks& tasks, const QString& kernel, const RunLoader& load)
{
    static constexpr std::array formats{ExportFormat::Csv, ExportFormat::T4, ExportFormat::RunFile};
    const std::vector<FileType> types{{Tasks::tr("CSV table"), "csv"},
                                      {Tasks::tr("T4 results"), "t4.json"},
                                      {Tasks::tr("Whole run, for another Kernelscope"), "json"}};
    saveWithDialog(parent, Tasks::tr("Export run"), kernel, types,
                   [&](const std::filesystem::path& path, std::size_t type) {
                       tasks.startAndReport([load, path, type] {
                           const SharedRun run = load().front();
                           writeFile(path, [&](std::ostream& out) { exportRun(out, *run, formats[type]); });
                           return Tasks::tr("Exported %1 to %2")
                               .arg(qs(countOf(run->results.size(), "result")), qs(path.string()));
                       });
                   });
}

void askToShip(QWidget* parent, Tasks& tasks, const QString& kernel, const std::function<std::vector<Pick>()>& pick,
               const QString& remark)
{
    static constexpr std::array formats{ShipFormat::Header, ShipFormat::Json};
    const std::vector<FileType> types{{Tasks::tr("C++ header"), "h"}, {Tasks::tr("JSON"), "json"}};
    saveWithDialog(parent, Tasks::tr("Ship winners"), kernel + "_winners", types,
                   [&](const std::filesystem::path& path, std::size_t type) {
                       tasks.startAndReport([pick, path, type, remark] {
                           const std::vector<Pick> picks = pick();
                           writeFile(path, [&](std::ostream& out) { ship(out, picks, formats[type]); });
                           return Tasks::tr("Shipped %1 to %2%3")
                               .arg(qs(countOf(picks.size(), "winner")), qs(path.string()), remark);
                       });
                   });
}

} // namespace ks::gui
