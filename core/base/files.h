#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace ks {

constexpr std::uintmax_t mebibyte = 1 << 20;

/// The bytes of a regular file. One larger than `limit` is refused before it is read.
std::string readFile(const std::filesystem::path& path, std::uintmax_t limit);

/// Replaces the file whole or, if `write` throws or the disk fills, not at all.
void writeFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace ks
