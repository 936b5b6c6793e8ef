#include "core/run/compile/compile_cache.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/sha256.h"

#include <algorithm>

namespace ks {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t digestLength = 64;

} // namespace

CompileCache::CompileCache() : CompileCache(userCacheFolder() / "binaries", cacheLimit()) {}

CompileCache::CompileCache(fs::path folder, std::uintmax_t limitBytes) : m_folder{std::move(folder), limitBytes}
{
    m_writer.setMaxThreadCount(1);
}

std::optional<Compiled> CompileCache::find(const std::string& key) const
{
    std::error_code absent;
    fs::last_write_time(m_folder.path / key, fs::file_time_type::clock::now(), absent);
    try {
        const std::string bytes = readFile(m_folder.path / key, m_folder.limit);
        const auto payload = std::string_view(bytes).substr(std::min(digestLength, bytes.size()));
        if (bytes.starts_with(sha256Hex(payload)))
            return decodeCompiled(payload);
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void CompileCache::add(const std::string& key, const Compiled& compiled)
{
    m_writer.start([this, key, payload = encodeCompiled(compiled)] { write(key, payload); });
}

void CompileCache::write(const std::string& key, const std::string& payload)
{
    std::error_code problem;
    fs::create_directories(m_folder.path, problem);
    try {
        writeFile(m_folder.path / key, sha256Hex(payload) + payload);
    } catch (const Error&) {
        return;
    }
    if (m_size)
        *m_size += digestLength + payload.size();
    if (!m_size || *m_size > m_folder.limit)
        m_size = m_folder.trim();
}

} // namespace ks
