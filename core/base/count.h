#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace ks {

/// A number of rows, or a row's number: unsigned and of any size. Below 2^64 it never allocates.
class Count {
public:
    Count() = default;
    Count(std::uint64_t value) : m_small(value) {}

    /// Reads decimal digits; anything else gives nothing.
    static std::optional<Count> parse(std::string_view digits);

    std::string toString() const;
    double toDouble() const;
    bool fitsUint64() const { return !m_big; }
    /// The value, or the largest 64-bit number where it is larger.
    std::uint64_t clamped() const { return m_big ? UINT64_MAX : m_small; }

    friend Count operator+(const Count& a, const Count& b)
    {
        std::uint64_t sum = 0;
        return a.m_big || b.m_big || __builtin_add_overflow(a.m_small, b.m_small, &sum) ? wide(a, '+', b) : sum;
    }
    /// `a` must not be below `b`.
    friend Count operator-(const Count& a, const Count& b) { return a.m_big ? wide(a, '-', b) : a.m_small - b.m_small; }
    friend Count operator*(const Count& a, const Count& b)
    {
        std::uint64_t product = 0;
        return a.m_big || b.m_big || __builtin_mul_overflow(a.m_small, b.m_small, &product) ? wide(a, '*', b) : product;
    }
    friend Count operator/(const Count& a, const Count& b)
    {
        return a.m_big || b.m_big ? wide(a, '/', b) : a.m_small / b.m_small;
    }
    friend Count operator%(const Count& a, const Count& b)
    {
        return a.m_big || b.m_big ? wide(a, '%', b) : a.m_small % b.m_small;
    }
    friend std::strong_ordering operator<=>(const Count& a, const Count& b)
    {
        return a.m_big || b.m_big ? compareWide(a, b) : a.m_small <=> b.m_small;
    }
    friend bool operator==(const Count& a, const Count& b) { return std::is_eq(a <=> b); }

    Count& operator+=(const Count& other) { return *this = *this + other; }
    Count& operator-=(const Count& other) { return *this = *this - other; }
    Count& operator*=(const Count& other) { return *this = *this * other; }
    Count& operator/=(const Count& other) { return *this = *this / other; }

private:
    struct Big;

    static Count fromBig(Big big);
    static Count wide(const Count& a, char operation, const Count& b);
    static std::strong_ordering compareWide(const Count& a, const Count& b);
    Big toBig() const;

    std::uint64_t m_small = 0;
    std::shared_ptr<const Big> m_big;
};

} // namespace ks
