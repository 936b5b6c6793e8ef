#include "core/measure/expectation.h"

#include "core/measure/elements.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <span>

namespace ks {
namespace {

/// The absolute part is in units of the RMS, for a single element.
Tolerance defaultsOf(ElementType type)
{
    switch (type) {
    case ElementType::F64: return {1e-9, 1e-9};
    case ElementType::F32: return {1e-3, 5e-4};   // Admits TF32 products.
    case ElementType::F16: return {1e-2, 1.2e-2}; // Admits sums kept in f16.
    case ElementType::BF16: return {1.6e-2, 1.2e-2};
    case ElementType::F8E4M3: return {0.13, 1.2e-2};
    case ElementType::F8E5M2: return {0.26, 1.2e-2};
    default: return {};
    }
}

template <class T>
auto readerOf(std::string_view elements)
{
    return [data = elements.data()](std::size_t index) {
        T value;
        std::memcpy(&value, data + index * sizeof(T), sizeof(T));
        return value;
    };
}

/// Calls `use` with a function that makes readers of this type's elements, each fast enough to inline.
template <class Use>
auto withReaders(ElementType type, Use use)
{
    if (type == ElementType::F32)
        return use(readerOf<float>);
    if (type == ElementType::F64)
        return use(readerOf<double>);
    if (isFloat(type) && sizeOf(type) == 2) {
        return use([values = narrowFloatValues(type)](std::string_view elements) {
            return
                [values, bits = readerOf<std::uint16_t>(elements)](std::size_t index) { return values[bits(index)]; };
        });
    }
    return use([type](std::string_view elements) {
        return [=](std::size_t index) { return elementAt(type, elements, index); };
    });
}

/// Counts without a branch, which the compiler vectorises, and looks for the first only when there is one.
template <class IsBad>
Mismatch findBad(std::size_t length, IsBad isBad)
{
    Mismatch mismatch;
    for (std::size_t index = 0; index < length; ++index)
        mismatch.count += isBad(index);
    while (mismatch.count && !isBad(mismatch.first))
        ++mismatch.first;
    return mismatch;
}

/// How many elements have each exponent of a double. The first holds the zeros, and the last what is not finite.
using Octaves = std::array<std::uint64_t, 2048>;

template <class Reader>
Octaves octavesOf(std::size_t length, Reader read)
{
    Octaves octaves{};
    for (std::size_t index = 0; index < length; ++index)
        ++octaves[(std::bit_cast<std::uint64_t>(static_cast<double>(read(index))) >> 52) % octaves.size()];
    return octaves;
}

/// The magnitude from which elements are masks or sentinels, which say nothing of the others' rounding errors.
/// It takes a gap to set them apart: a quantile would shrink the scale to the tiny tail of an activation such as SiLU.
double leastOutlier(const Octaves& octaves)
{
    constexpr int octaveOfOne = 1023;
    constexpr int leastGap = 6;
    constexpr int mostOctavesOfMasks = 3;
    constexpr int leastMaskAmongZeros = octaveOfOne + 13;
    constexpr std::uint64_t mostAboveForEachBelow = 16;

    double limit = std::numeric_limits<double>::infinity();
    std::uint64_t below = std::reduce(octaves.begin() + 1, octaves.end() - 1);
    std::uint64_t above = 0;
    int occupied = 0;
    for (int octave = static_cast<int>(octaves.size()) - 2; below > 0; --octave) {
        if (octaves[octave] == 0)
            continue;
        below -= octaves[octave];
        above += octaves[octave];
        const bool areAlike = ++occupied <= mostOctavesOfMasks;
        const auto gap = std::span(octaves).first(octave).last(std::min(octave, leastGap));
        if (std::reduce(gap.begin(), gap.end()) > 0)
            continue;
        // A few stragglers lie far below any widely spread data.
        const bool standApart = below > 0 ? areAlike || above <= below * mostAboveForEachBelow
                                          : areAlike && octaves[0] > 0 && octave >= leastMaskAmongZeros;
        if (!standApart)
            break;
        limit = std::ldexp(1.0, octave - octaveOfOne);
        above = 0;
        occupied = 0;
    }
    return limit;
}

template <class Reader>
double rootMeanSquareBelow(double limit, std::size_t length, Reader read)
{
    // The wider type holds any square.
    using Wide = std::conditional_t<std::is_same_v<decltype(read(0)), float>, double, long double>;
    Wide sum = 0;
    std::size_t count = 0;
    for (std::size_t index = 0; index < length; ++index) {
        if (const Wide value = read(index); std::abs(value) < limit) {
            sum += value * value;
            ++count;
        }
    }
    return static_cast<double>(std::sqrt(sum / std::max<std::size_t>(count, 1)));
}

} // namespace

Expectation::Expectation(ElementType type, std::string elements) : m_type(type), m_elements(std::move(elements))
{
    if (!isFloat(type))
        return;
    const std::size_t length = m_elements.size() / sizeOf(type);
    withReaders(type, [&](auto reader) {
        const auto read = reader(m_elements);
        m_rootMeanSquare = rootMeanSquareBelow(leastOutlier(octavesOf(length, read)), length, read);
        m_notNumbers = findBad(length, [&](std::size_t index) { return std::isnan(read(index)); });
    });
}

Tolerance Expectation::tolerance(const Tolerances& given) const
{
    const Tolerance defaults = defaultsOf(m_type);
    // The largest of n rounding errors grows as the root of 2 ln n.
    const double length = static_cast<double>(std::max<std::size_t>(m_elements.size() / sizeOf(m_type), 2));
    const double share = given.relative.value_or(defaults.absolute * std::sqrt(2 * std::log(length)));
    return {given.relative.value_or(defaults.relative), given.absolute.value_or(share * m_rootMeanSquare)};
}

Mismatch Expectation::compare(std::string_view actual, Tolerance tolerance) const
{
    if (actual == m_elements)
        return {};
    const std::size_t size = sizeOf(m_type);
    const std::size_t length = m_elements.size() / size;
    if (!isFloat(m_type) && tolerance.relative == 0 && tolerance.absolute == 0) {
        return findBad(length, [&](std::size_t index) {
            return actual.substr(index * size, size) != elements().substr(index * size, size);
        });
    }
    return withReaders(m_type, [&](auto reader) {
        using Real = decltype(reader(actual)(0));
        const auto relative = static_cast<Real>(tolerance.relative);
        const auto absolute = static_cast<Real>(tolerance.absolute);
        return findBad(length, [=, got = reader(actual), wanted = reader(m_elements)](std::size_t index) {
            const Real error = std::abs(got(index) - wanted(index));
            const bool near = error <= absolute + relative * std::abs(wanted(index));
            const bool finite = error <= std::numeric_limits<Real>::max();
            const bool equal = got(index) == wanted(index);
            return !(equal | (near & finite));
        });
    });
}

} // namespace ks
