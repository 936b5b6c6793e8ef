#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace ks {
namespace fs = std::filesystem;
namespace {

void writeStream(const fs::path& path, const fs::path& shownAs, const std::function<void(std::ostream&)>& write)
{
    std::ofstream stream(path, std::ios::binary);
    if (stream) {
        write(stream);
        stream.close();
    }
    if (!stream)
        throw Error(fmt::format("cannot write: {}", std::strerror(errno)), {shownAs});
}

} // namespace

std::string readFile(const fs::path& path, std::uintmax_t limit)
{
    std::error_code problem;
    const auto size = fs::file_size(path, problem);
    if (problem)
        throw Error("cannot read: " + problem.message(), {path});
    if (size > limit)
        throw Error(fmt::format("the file holds {}; the limit is {}", formatBytes(size), formatBytes(limit)), {path});

    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw Error(fmt::format("cannot read: {}", std::strerror(errno)), {path});
    return bytes;
}

void writeFile(const fs::path& path, const std::function<void(std::ostream&)>& write)
{
    std::error_code problem;
    // A pipe or a device such as /dev/stdout has nothing to replace.
    if (fs::is_other(fs::status(path, problem))) {
        writeStream(path, path, write);
        return;
    }
    const fs::path target = fs::is_symlink(path, problem) ? fs::weakly_canonical(path, problem) : path;
    const fs::path draft = fmt::format("{}.{}.part", target.string(), gettid());
    try {
        writeStream(draft, path, write);
        fs::rename(draft, target, problem);
        if (problem)
            throw Error("cannot write: " + problem.message(), {path});
    } catch (...) {
        fs::remove(draft, problem);
        throw;
    }
}

void writeFile(const fs::path& path, std::string_view bytes)
{
    writeFile(path, [bytes](std::ostream& out) { out << bytes; });
}

} // namespace ks
