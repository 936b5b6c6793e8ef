#include "core/workspace/file_watcher.h"

namespace ks {
namespace fs = std::filesystem;
namespace {

fs::file_time_type writeTime(const fs::path& file)
{
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

} // namespace

FileWatcher::FileWatcher(QObject* parent) : QObject(parent)
{
    // A save is several events, and the file may be empty between them.
    m_settling.setInterval(120);
    m_settling.setSingleShot(true);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_settling.isActive())
            m_settling.start();
    });
    connect(&m_settling, &QTimer::timeout, this, &FileWatcher::compareTimes);
}

void FileWatcher::watch(const std::vector<fs::path>& files)
{
    // A file keeps the time that we last acted on, so that a save during a reload is not missed.
    const auto known = std::exchange(m_times, {});
    for (const fs::path& file : files)
        m_times[file] = known.contains(file) ? known.at(file) : writeTime(file);
    subscribe();
}

void FileWatcher::subscribe()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    for (const auto& [file, time] : m_times) {
        m_watcher.addPath(file.c_str());
        m_watcher.addPath(fs::absolute(file).parent_path().c_str());
    }
}

void FileWatcher::compareTimes()
{
    subscribe();
    std::vector<fs::path> saved;
    for (auto& [file, time] : m_times) {
        if (const auto now = writeTime(file); std::exchange(time, now) != now)
            saved.push_back(file);
    }
    if (!saved.empty())
        emit changed(saved);
}

} // namespace ks
