#pragma once

#include <QList>
#include <QString>

namespace ks::gui {

/// A file that the start page and the File menu offer.
struct CatalogEntry {
    QString title;
    QString detail;
    QString path;
};

QList<CatalogEntry> examples();
/// The newest first, without those that have gone.
QList<CatalogEntry> recentFiles();
void rememberFile(const QString& path);

} // namespace ks::gui
