#pragma once

#include <string>
#include <string_view>

namespace ks {

/// The text as one word of a POSIX shell's command, quoted where it needs to be.
std::string shellWord(std::string_view text);

} // namespace ks
