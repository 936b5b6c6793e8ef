#include "core/measure/pocl_cache.h"

#include "core/base/cache_folder.h"
#include "core/base/error.h"
#include "core/base/installation.h"

#include <elf.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <optional>
#include <set>

namespace ks {
namespace fs = std::filesystem;
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr const char* folderVariable = "POCL_CACHE_DIR";

template <typename Record>
bool readAt(std::istream& file, std::uintmax_t offset, Record& record)
{
    return file.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(&record), sizeof record).good();
}

/// The linker puts the table of sections last.
bool isWholeLibrary(std::istream& file, std::uintmax_t size)
{
    Elf64_Ehdr header{};
    return readAt(file, 0, header) && header.e_shoff + std::uintmax_t{header.e_shnum} * header.e_shentsize <= size;
}

/// After four magic bytes come blocks, each a word that names it, its length in words, and those words.
bool isWholeBitcode(std::istream& file, std::uintmax_t size)
{
    std::uintmax_t offset = 4;
    for (std::array<std::uint32_t, 2> head{}; readAt(file, offset, head);)
        offset += sizeof head + std::uintmax_t{4} * head[1];
    return offset == size && size > 4;
}

bool isCutShort(const fs::directory_entry& entry)
{
    const fs::path ending = entry.path().extension();
    if (ending != ".so" && entry.path().filename() != "program.bc")
        return false;
    std::ifstream file(entry.path(), std::ios::binary);
    std::error_code gone;
    const std::uintmax_t size = entry.file_size(gone);
    return file && !gone && !(ending == ".so" ? isWholeLibrary : isWholeBitcode)(file, size);
}

/// A program's files lie in a folder two down. Those at the top are still being written.
bool deleteDamagedPrograms(const fs::path& folder)
{
    std::set<fs::path> damaged;
    fs::path program;
    std::error_code gone;
    for (fs::recursive_directory_iterator file(folder, gone), end; file != end; file.increment(gone)) {
        if (file.depth() == 1)
            program = file->path();
        else if (file.depth() > 1 && isCutShort(*file))
            damaged.insert(program);
    }
    for (const fs::path& each : damaged)
        fs::remove_all(each, gone);
    return !damaged.empty();
}

} // namespace

fs::path poclCacheFolder()
try {
    return userCacheFolder() / "pocl";
} catch (const Error&) {
    return {};
}

void usePoclCacheFolder()
{
    if (const fs::path folder = poclCacheFolder(); !folder.empty())
        setenv(folderVariable, folder.c_str(), 0);
}

void trimPoclCacheNowAndThen(std::string_view programHash)
{
    if (programHash.ends_with("00"))
        CacheFolder{.path = poclCacheFolder(), .limit = cacheLimit(), .depth = 1, .grace = 10min}.trim();
}

bool mendPoclCache(Clock::time_point moment)
{
    static std::mutex mutex;
    static std::optional<Clock::time_point> lastLook;
    static std::optional<Clock::time_point> lastMended;
    const std::scoped_lock lock(mutex);
    std::error_code problem;
    bool hasMended = !std::getenv(folderVariable) && fs::create_directories(poclCacheFolder(), problem);
    // Reading every file is too slow to do for each of a sweep's crashes.
    if (!lastLook || Clock::now() - *lastLook > 1min) {
        hasMended |= deleteDamagedPrograms(poclCacheFolder());
        lastLook = Clock::now();
    }
    if (hasMended)
        lastMended = Clock::now();
    return lastMended >= moment;
}

} // namespace ks
