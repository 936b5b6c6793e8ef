#include "core/base/cache_folder.h"

#include "core/base/count.h"
#include "core/base/error.h"
#include "core/base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace ks {
namespace fs = std::filesystem;
namespace {

struct Entry {
    fs::path path;
    fs::file_time_type written = fs::file_time_type::min();
    std::uintmax_t bytes = 0;
};

/// Another program may delete any file meanwhile, so errors are passed over.
std::vector<Entry> entriesOf(const CacheFolder& folder)
{
    std::vector<Entry> entries;
    std::error_code gone;
    for (fs::recursive_directory_iterator file(folder.path, gone), end; file != end; file.increment(gone)) {
        const bool isFolder = file->is_directory(gone);
        if (file.depth() < folder.depth && isFolder)
            continue;
        if (file.depth() <= folder.depth)
            entries.push_back({file->path()});
        Entry& entry = entries.back();
        entry.written = std::max(entry.written, file->last_write_time(gone));
        if (const std::uintmax_t bytes = isFolder ? 0 : file->file_size(gone); !gone)
            entry.bytes += bytes;
    }
    return entries;
}

} // namespace

std::uintmax_t cacheLimit()
{
    const char* setting = std::getenv("KERNELSCOPE_CACHE_MIB");
    const auto mebibytes = Count::parse(setting ? setting : "1024");
    if (!mebibytes)
        throw Error(fmt::format("KERNELSCOPE_CACHE_MIB must be a whole number, not '{}'", setting));
    return (*mebibytes * mebibyte).clamped();
}

std::uintmax_t CacheFolder::trim() const
{
    std::vector<Entry> entries = entriesOf(*this);
    std::uintmax_t total = 0;
    for (const Entry& entry : entries)
        total += entry.bytes;
    // Going well below the limit spares the next additions a look at the whole folder.
    const std::uintmax_t goal = total > limit ? limit / 4 * 3 : total;
    const auto latest = fs::file_time_type::clock::now() - grace;
    std::ranges::sort(entries, {}, &Entry::written);
    for (const Entry& entry : entries) {
        if (total <= goal || entry.written > latest)
            break;
        std::error_code gone;
        fs::remove_all(entry.path, gone);
        total -= entry.bytes;
    }
    return total;
}

} // namespace ks
