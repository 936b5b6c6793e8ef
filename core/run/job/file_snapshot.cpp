#include "core/run/job/file_snapshot.h"

#include "core/spec/source_outline.h"

namespace ks {

Blob FileSnapshot::source(const std::filesystem::path& path)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_sources.contains(path))
        m_sources.emplace(path, readSourceFile(path));
    return m_sources.at(path);
}

DataFile FileSnapshot::data(const std::filesystem::path& path)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_data.contains(path))
        m_data.emplace(path, readDataFile(path));
    return m_data.at(path);
}

} // namespace ks
