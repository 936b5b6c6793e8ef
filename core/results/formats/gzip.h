#pragma once

#include <string>
#include <string_view>

namespace ks {

bool isGzip(std::string_view bytes);

/// What the bytes unpack to, with room for `spare` more. More than `limit` is refused before it takes any memory.
std::string gunzip(std::string_view packed, std::size_t limit, std::size_t spare);

} // namespace ks
