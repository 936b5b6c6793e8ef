#include "core/measure/elements.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace ks {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::uint64_t defaultModulo = 100;

struct NarrowFormat {
    int exponentBits = 0;
    int fractionBits = 0;
    bool hasInfinity = true;

    std::uint32_t signBit() const { return 1U << (exponentBits + fractionBits); }

    float valueOf(std::uint32_t bits) const
    {
        const std::uint32_t magnitude = bits & (signBit() - 1);
        const int exponent = static_cast<int>(magnitude >> fractionBits);
        const int fraction = static_cast<int>(magnitude & ((1U << fractionBits) - 1));
        const int bias = (1 << (exponentBits - 1)) - 1;
        double value = std::ldexp(exponent ? fraction + (1 << fractionBits) : fraction,
                                  std::max(exponent, 1) - bias - fractionBits);
        if (hasInfinity ? exponent == 2 * bias + 1 : magnitude == signBit() - 1)
            value = fraction ? std::nan("") : infinity;
        return static_cast<float>(bits & signBit() ? -value : value);
    }

    std::vector<float> values() const
    {
        std::vector<float> all(std::size_t{2} * signBit());
        for (std::uint32_t bits = 0; bits < all.size(); ++bits)
            all[bits] = valueOf(bits);
        return all;
    }
};

template <class T>
std::string bytesOf(T value, std::size_t size = sizeof(T))
{
    return {reinterpret_cast<const char*>(&value), size};
}

template <class T>
T load(ElementType type, std::string_view elements, std::size_t index)
{
    T value{};
    std::memcpy(&value, elements.data() + index * sizeOf(type), sizeOf(type));
    return value;
}

bool isSigned(ElementType type)
{
    return nameOf(type).starts_with('i');
}

std::int64_t signedAt(ElementType type, std::string_view elements, std::size_t index)
{
    const std::size_t unused = 64 - 8 * sizeOf(type);
    return load<std::int64_t>(type, elements, index) << unused >> unused;
}

std::uint64_t largestInteger(ElementType type)
{
    return UINT64_MAX >> (64 - 8 * sizeOf(type) + isSigned(type));
}

/// The bit pattern nearest to `value`, the even one of two; nothing where the type has no such number.
std::optional<std::uint16_t> nearestNarrow(ElementType type, double value)
{
    const std::span<const float> all = narrowFloatValues(type);
    const std::span<const float> positive = all.first(all.size() / 2);
    const double magnitude = std::abs(value);
    auto bits = std::ranges::partition_point(positive, [&](float each) { return each < magnitude; }) - positive.begin();
    if (std::isnan(value))
        return positive.size() - 1;
    if (positive[bits] != magnitude) {
        if (!std::isfinite(positive[bits]))
            return std::nullopt;
        const double excess = (positive[bits] - magnitude) - (magnitude - positive[bits - 1]);
        bits -= excess > 0 || (excess == 0 && bits % 2);
    }
    return bits + (std::signbit(value) ? positive.size() : 0);
}

std::optional<std::string> floatBytes(ElementType type, double value)
{
    if (type == ElementType::F64)
        return bytesOf(value);
    if (type == ElementType::F32) {
        const auto narrowed = static_cast<float>(value);
        return std::isinf(narrowed) == std::isinf(value) ? std::optional(bytesOf(narrowed)) : std::nullopt;
    }
    const std::optional<std::uint16_t> bits = nearestNarrow(type, value);
    return bits ? std::optional(bytesOf(*bits, sizeOf(type))) : std::nullopt;
}

std::optional<std::string> integerBytes(ElementType type, Number number)
{
    if (const double* real = std::get_if<double>(&number)) {
        if (std::trunc(*real) != *real || std::abs(*real) >= 0x1p63)
            return std::nullopt;
        number = static_cast<std::int64_t>(*real);
    }
    const std::int64_t value = std::get<std::int64_t>(number);
    if ((value < 0 && !isSigned(type)) || static_cast<std::uint64_t>(value < 0 ? ~value : value) > largestInteger(type))
        return std::nullopt;
    return bytesOf(value, sizeOf(type));
}

/// The SplitMix64 generator's output function.
std::uint64_t scramble(std::uint64_t state)
{
    state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
    state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
    return state ^ (state >> 31);
}

template <class T, class FromBits>
std::string generate(std::uint64_t length, std::uint64_t seed, FromBits fromBits)
{
    std::string elements(length * sizeof(T), '\0');
    char* const out = elements.data();
    const std::uint64_t start = scramble(seed + 1);
    for (std::uint64_t index = 0; index < length; ++index) {
        const auto value = static_cast<T>(fromBits(scramble(start + index * 0x9e3779b97f4a7c15)));
        std::memcpy(out + index * sizeof(T), &value, sizeof(T));
    }
    return elements;
}

template <class FromBits>
std::string generateBits(ElementType type, std::uint64_t length, std::uint64_t seed, FromBits fromBits)
{
    switch (sizeOf(type)) {
    case 1: return generate<std::uint8_t>(length, seed, fromBits);
    case 2: return generate<std::uint16_t>(length, seed, fromBits);
    case 4: return generate<std::uint32_t>(length, seed, fromBits);
    default: return generate<std::uint64_t>(length, seed, fromBits);
    }
}

} // namespace

std::span<const float> narrowFloatValues(ElementType type)
{
    static const std::array tables{NarrowFormat{4, 3, false}.values(), NarrowFormat{5, 2}.values(),
                                   NarrowFormat{5, 10}.values(), NarrowFormat{8, 7}.values()};
    return tables.at(static_cast<std::size_t>(type) - static_cast<std::size_t>(ElementType::F8E4M3));
}

std::string elementBytes(ElementType type, Number number)
{
    const double real = std::visit([](auto value) { return static_cast<double>(value); }, number);
    if (std::optional<std::string> bytes = isFloat(type) ? floatBytes(type, real) : integerBytes(type, number))
        return std::move(*bytes);
    throw Error(fmt::format("{} cannot hold {}", nameOf(type),
                            std::visit([](auto value) { return fmt::to_string(value); }, number)));
}

double elementAt(ElementType type, std::string_view elements, std::size_t index)
{
    if (type == ElementType::F64)
        return load<double>(type, elements, index);
    if (type == ElementType::F32)
        return load<float>(type, elements, index);
    if (isFloat(type))
        return narrowFloatValues(type)[load<std::uint16_t>(type, elements, index)];
    return isSigned(type) ? static_cast<double>(signedAt(type, elements, index))
                          : static_cast<double>(load<std::uint64_t>(type, elements, index));
}

std::string elementText(ElementType type, std::string_view elements, std::size_t index)
{
    if (!isFloat(type)) {
        return isSigned(type) ? fmt::to_string(signedAt(type, elements, index))
                              : fmt::to_string(load<std::uint64_t>(type, elements, index));
    }
    const double value = elementAt(type, elements, index);
    if (std::isnan(value))
        return "NaN";
    return type == ElementType::F64 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
}

std::string randomElements(ElementType type, std::uint64_t length, std::uint64_t seed, std::uint64_t modulo)
{
    if (type == ElementType::F64)
        return generate<double>(length, seed, [](std::int64_t bits) { return (bits >> 10) * 0x1p-53; });
    if (type == ElementType::F32)
        return generate<float>(length, seed, [](std::int64_t bits) { return (bits >> 39) * 0x1p-24F; });
    if (isFloat(type)) {
        std::vector<std::uint16_t> steps(1 << 16);
        for (std::size_t step = 0; step < steps.size(); ++step)
            steps[step] = *nearestNarrow(type, static_cast<double>(step) * 0x1p-15 - 1);
        return generateBits(type, length, seed, [&](std::uint64_t bits) { return steps[bits >> 48]; });
    }
    const auto bound = __uint128_t{std::min((modulo ? modulo : defaultModulo) - 1, largestInteger(type))} + 1;
    return generateBits(type, length, seed, [&](std::uint64_t bits) { return bits * bound >> 64; });
}

std::string repeated(std::string_view element, std::uint64_t count)
{
    const std::size_t size = element.size() * count;
    std::string all;
    all.reserve(size);
    all.append(element.substr(0, size));
    while (all.size() < size)
        all.append(all, 0, size - all.size());
    return all;
}

} // namespace ks
