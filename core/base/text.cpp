#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace ks {
namespace {

bool sameLetter(char a, char b)
{
    return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    constexpr std::size_t longestCompared = 64;
    a = a.substr(0, longestCompared);
    b = b.substr(0, longestCompared);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (sameLetter(letter, b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string groupDigits(const Count& count)
{
    std::string digits = count.toString();
    for (auto position = std::ssize(digits) - 3; position > 0; position -= 3)
        digits.insert(position, ",");
    return digits;
}

std::string formatCount(const Count& count)
{
    const std::string digits = count.toString();
    if (digits.size() <= 12)
        return groupDigits(count);
    const std::string rounded = std::to_string((std::stoi(digits.substr(0, 4)) + 5) / 10);
    return fmt::format("{}.{}e{}", rounded[0], rounded.substr(1, 2), digits.size() + rounded.size() - 4);
}

std::string countOf(const Count& count, std::string_view noun)
{
    return fmt::format("{} {}{}", groupDigits(count), noun, count == 1 ? "" : "s");
}

std::string formatBytes(std::uint64_t bytes)
{
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    auto amount = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < units.size(); ++unit)
        amount /= 1024;
    return fmt::format("{:.4g} {}", amount, units[unit]);
}

std::string formatMilliseconds(double milliseconds)
{
    if (milliseconds >= 999.95)
        return fmt::format("{:#.4g} s", milliseconds / 1e3);
    if (milliseconds >= 0.99995)
        return fmt::format("{:#.4g} ms", milliseconds);
    return fmt::format("{:#.4g} µs", milliseconds * 1e3);
}

std::string formatSeconds(double seconds)
{
    const double minutes = std::round(seconds / 60);
    if (seconds < 90)
        return fmt::format("{:.0f} s", seconds);
    if (minutes < 90)
        return fmt::format("{:.0f} min", minutes);
    if (minutes < 48 * 60)
        return fmt::format("{:.0f} h {:.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
    const double days = minutes / (24 * 60);
    return days < 730 ? fmt::format("{:.0f} days", days) : fmt::format("{:.3g} years", days / 365);
}

bool isIdentifier(std::string_view text)
{
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    return !text.empty() && isLetter(text.front()) &&
           std::ranges::all_of(text, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
}

bool hasControlCharacter(std::string_view text)
{
    return std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7f; });
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return lower;
}

std::string nearestName(std::string_view name, std::span<const std::string> known)
{
    if (known.empty())
        return {};
    return std::ranges::min(known, {}, [name](const std::string& other) { return editDistance(name, other); });
}

std::string unknownNameMessage(std::string_view what, std::string_view name, std::span<const std::string> known)
{
    const std::string nearest = nearestName(name, known);
    if (nearest.empty())
        return fmt::format("unknown {} '{}'", what, name);
    return fmt::format("unknown {} '{}'; did you mean '{}'?", what, name, nearest);
}

std::string csvText(std::string_view text)
{
    const auto firstVisible = text.find_first_not_of(' ');
    const bool looksLikeFormula = firstVisible != text.npos && text.find_first_of("=+-@\t\r") == firstVisible;
    std::string cell = looksLikeFormula ? "'" : "";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return text.find_first_of(",;\"\t\r\n") == text.npos ? cell : '"' + cell + '"';
}

} // namespace ks
