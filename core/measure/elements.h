#pragma once

#include "core/measure/job.h"

#include <span>

namespace ks {

/// One element, a float rounded to the nearest. Throws Error where the type cannot hold the number.
std::string elementBytes(ElementType type, Number number);

double elementAt(ElementType type, std::string_view elements, std::size_t index);
/// The shortest text that reads back as the element.
std::string elementText(ElementType type, std::string_view elements, std::size_t index);

/// For a float type of one or two bytes, the value of each bit pattern.
std::span<const float> narrowFloatValues(ElementType type);

/// Floats uniform in [-1, 1); integers from 0 to below `modulo`, which is 100 if 0. The same on every machine.
std::string randomElements(ElementType type, std::uint64_t length, std::uint64_t seed, std::uint64_t modulo);

std::string repeated(std::string_view element, std::uint64_t count);

} // namespace ks
