#include "app/gui/window/catalog.h"

#include "core/base/installation.h"

#include <QDir>
#include <QSettings>

namespace ks::gui {
namespace {

constexpr auto recentKey = "recentFiles";
constexpr qsizetype mostRecentFiles = 8;

/// An example describes itself in the comment on its first line.
QString descriptionOf(const QString& path)
{
    QFile file(path);
    const QString line = file.open(QIODevice::ReadOnly) ? file.readLine() : QString();
    return line.startsWith('#') ? line.mid(1).trimmed() : QString();
}

} // namespace

QList<CatalogEntry> examples()
{
    QList<CatalogEntry> entries;
    for (const QFileInfo& folder :
         QDir(resourceFolder() / "examples").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString path = folder.filePath() + "/kernel.toml";
        if (QFileInfo::exists(path))
            entries.insert(folder.fileName() == "matmul" ? 0 : entries.size(),
                           {folder.fileName(), descriptionOf(path), path});
    }
    return entries;
}

QList<CatalogEntry> recentFiles()
{
    QList<CatalogEntry> entries;
    for (const QString& path : QSettings().value(recentKey).toStringList()) {
        if (const QFileInfo file(path); file.exists())
            entries.append({file.fileName() == "kernel.toml" ? file.dir().dirName() : file.fileName(), path, path});
    }
    return entries;
}

void rememberFile(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    QSettings settings;
    QStringList paths = settings.value(recentKey).toStringList();
    paths.removeAll(absolute);
    paths.prepend(absolute);
    settings.setValue(recentKey, paths.mid(0, mostRecentFiles));
}

} // namespace ks::gui
