#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <map>

namespace ks {

/// Says when files were saved, however an editor does it: in place, by renaming, or by deleting and writing anew.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    explicit FileWatcher(QObject* parent = nullptr);

    /// Replaces the watched files. They need not exist yet.
    void watch(const std::vector<std::filesystem::path>& files);

signals:
    void changed(const std::vector<std::filesystem::path>& files);

private:
    void subscribe();
    void compareTimes();

    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    std::map<std::filesystem::path, std::filesystem::file_time_type> m_times;
};

} // namespace ks
