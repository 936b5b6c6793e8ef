#pragma once

#include "core/base/count.h"

#include <span>
#include <string>
#include <string_view>

namespace ks {

/// "116,928"
std::string groupDigits(const Count& count);
/// As groupDigits up to twelve digits, then "8.81e18".
std::string formatCount(const Count& count);
/// "1 config", "1,252 configs"
std::string countOf(const Count& count, std::string_view noun);
/// "48 KiB"
std::string formatBytes(std::uint64_t bytes);
/// A kernel's time, to four digits in the unit that suits it: "50.20 µs".
std::string formatMilliseconds(double milliseconds);
/// A wait, roughly: "42 s", "3 h 2 min".
std::string formatSeconds(double seconds);

bool isIdentifier(std::string_view text);
/// Changes only the letters A to Z.
std::string lowerCase(std::string_view text);
bool hasControlCharacter(std::string_view text);

/// The known name most like `name`; empty when none is known.
std::string nearestName(std::string_view name, std::span<const std::string> known);
/// "unknown key 'valeus'; did you mean 'values'?", where `what` is "key".
std::string unknownNameMessage(std::string_view what, std::string_view name, std::span<const std::string> known);

/// A string as one CSV cell that a spreadsheet shows as text. Numbers are written without it.
std::string csvText(std::string_view text);

} // namespace ks
