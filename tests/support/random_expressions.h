#pragma once

#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

namespace ks::test {

/// Seeded texts of well-formed expressions over some names.
class RandomExpressions {
public:
    RandomExpressions(std::uint64_t seed, std::vector<std::string> names) : m_random(seed), m_names(std::move(names)) {}

    std::size_t below(std::size_t bound) { return m_random() % bound; }
    std::string oneOf(const std::vector<std::string>& texts) { return texts[below(texts.size())]; }

    /// With `isWild`, it is likely to overflow, divide by zero or meet floats.
    std::string number(int depth, bool isWild)
    {
        if (depth == 0 || below(6) == 0)
            return below(5) > 0 ? oneOf(m_names) : constant(isWild);
        const std::string a = number(depth - 1, isWild);
        const std::string b = number(depth - 1, isWild);
        switch (below(10)) {
        case 0: return fmt::format("{}({}, {})", oneOf({"min", "max"}), a, b);
        case 1: return fmt::format("{}({})", oneOf({"abs", "-", "+", "int", isWild ? "float" : "abs"}), a);
        case 2: return fmt::format("({1} if {0} else {2})", condition(depth - 1, isWild), a, b);
        case 3: return fmt::format("({} {} {})", a, oneOf({"/", "//", "%"}), isWild ? b : "(abs(" + b + ") + 1)");
        case 4: return isWild ? ofIntegers(a, b) : a;
        default: return fmt::format("({} {} {})", a, oneOf({"+", "+", "-", "*", "*"}), b);
        }
    }

    std::string condition(int depth, bool isWild)
    {
        const auto comparison = [this] { return oneOf({"<", "<=", "<=", ">", ">=", ">=", "==", "!=", "!="}); };
        const std::string a = number(depth, isWild);
        const std::string b = number(depth, isWild);
        const std::string first = fmt::format("{} {} {}", a, comparison(), b);
        const std::string second = depth > 0 ? condition(depth - 1, isWild) : constant(isWild);
        switch (below(10)) {
        case 0:
        case 1: return fmt::format("({} {} {})", first, oneOf({"and", "&&", "or", "||"}), second);
        case 2: return fmt::format("(not {})", first);
        case 3: return fmt::format("({} {} [1, 2.0, -3, {}])", a, oneOf({"in", "not in"}), b);
        case 4: return fmt::format("({} <= {})", first, oneOf(m_names));
        default: return "(" + first + ")";
        }
    }

private:
    std::string constant(bool isWild)
    {
        if (isWild && below(3) == 0)
            return oneOf({"0", "0.5", "(-2.25)", "true", "4611686018427387904", "(-9223372036854775808)"});
        return std::to_string(1 + below(9));
    }

    std::string ofIntegers(const std::string& a, const std::string& b)
    {
        switch (below(3)) {
        case 0:
            return fmt::format("{}(int({}), int({}))", oneOf({"gcd", "lcm", "ceil_div", "floor_mod", "spill_rows"}), a,
                               b);
        case 1: return fmt::format("({}(int({})))", oneOf({"~", "is_pow2"}), a);
        default: return fmt::format("(int({}) {} int({}))", a, oneOf({"&", "|", "^", "<<", ">>", "**"}), b);
        }
    }

    std::mt19937_64 m_random;
    std::vector<std::string> m_names;
};

} // namespace ks::test
