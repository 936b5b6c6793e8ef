#include "core/run/compile/compile_cache.h"

#include "core/base/count.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/sha256.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t digestLength = 64;

std::uintmax_t usersLimit()
{
    const char* setting = std::getenv("KERNELSCOPE_CACHE_MIB");
    const auto mebibytes = Count::parse(setting ? setting : "1024");
    if (!mebibytes)
        throw Error(fmt::format("KERNELSCOPE_CACHE_MIB must be a whole number, not '{}'", setting));
    return (*mebibytes * mebibyte).clamped();
}

} // namespace

CompileCache::CompileCache() : CompileCache(userCacheFolder() / "binaries", usersLimit()) {}

CompileCache::CompileCache(fs::path folder, std::uintmax_t limitBytes)
    : m_folder(std::move(folder)), m_limit(limitBytes)
{
    m_writer.setMaxThreadCount(1);
}

std::optional<Compiled> CompileCache::find(const std::string& key) const
{
    std::error_code absent;
    fs::last_write_time(m_folder / key, fs::file_time_type::clock::now(), absent);
    try {
        const std::string bytes = readFile(m_folder / key, m_limit);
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
    fs::create_directories(m_folder, problem);
    try {
        writeFile(m_folder / key, sha256Hex(payload) + payload);
    } catch (const Error&) {
        return;
    }
    if (m_size)
        *m_size += digestLength + payload.size();
    if (!m_size || *m_size > m_limit)
        trim();
}

void CompileCache::trim()
{
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
    std::uintmax_t total = 0;
    std::error_code gone;
    for (const fs::directory_entry& file : fs::directory_iterator(m_folder, gone)) {
        const std::uintmax_t size = file.file_size(gone);
        if (gone)
            continue;
        files.emplace_back(file.last_write_time(gone), size, file.path());
        total += size;
    }
    // Going well below the limit spares the next additions a look at the whole folder.
    const std::uintmax_t goal = total > m_limit ? m_limit / 4 * 3 : total;
    std::ranges::sort(files);
    for (const auto& [used, size, path] : files) {
        if (total <= goal)
            break;
        fs::remove(path, gone);
        total -= size;
    }
    m_size = total;
}

} // namespace ks
