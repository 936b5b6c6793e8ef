#include "core/base/count.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace ks {

struct Count::Big {
    boost::multiprecision::cpp_int value;
};

std::optional<Count> Count::parse(std::string_view digits)
{
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
        return std::nullopt;
    // Boost reads a leading zero as octal.
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    return fromBig({boost::multiprecision::cpp_int(std::string(digits))});
}

std::string Count::toString() const
{
    return m_big ? m_big->value.str() : std::to_string(m_small);
}

double Count::toDouble() const
{
    return m_big ? m_big->value.convert_to<double>() : static_cast<double>(m_small);
}

Count Count::fromBig(Big big)
{
    if (big.value <= UINT64_MAX)
        return big.value.convert_to<std::uint64_t>();
    Count count;
    count.m_big = std::make_shared<const Big>(std::move(big));
    return count;
}

Count Count::wide(const Count& a, char operation, const Count& b)
{
    const auto left = a.toBig().value;
    const auto right = b.toBig().value;
    switch (operation) {
    case '+': return fromBig({left + right});
    case '-': return fromBig({left - right});
    case '*': return fromBig({left * right});
    case '/': return fromBig({left / right});
    default: return fromBig({left % right});
    }
}

std::strong_ordering Count::compareWide(const Count& a, const Count& b)
{
    if (!a.m_big || !b.m_big)
        return a.m_big ? std::strong_ordering::greater : std::strong_ordering::less;
    return a.m_big->value.compare(b.m_big->value) <=> 0;
}

Count::Big Count::toBig() const
{
    return m_big ? *m_big : Big{m_small};
}

} // namespace ks
