#pragma once

#include "core/measure/job.h"

namespace ks {

/// An element passes when it is within `absolute + relative * |expected|` of the expected one.
struct Tolerance {
    double relative = 0;
    double absolute = 0;
};

struct Mismatch {
    std::uint64_t count = 0;
    std::uint64_t first = 0;
};

/// What one output should hold.
class Expectation {
public:
    Expectation(ElementType type, std::string elements);

    std::string_view elements() const { return m_elements; }
    /// The elements that are NaN, which nothing can match.
    const Mismatch& notNumbers() const { return m_notNumbers; }

    /// What is given, and for the rest what suits the type, the length and the RMS.
    Tolerance tolerance(const Tolerances& given) const;
    Mismatch compare(std::string_view actual, Tolerance tolerance) const;

private:
    ElementType m_type;
    std::string m_elements;
    double m_rootMeanSquare = 0;
    Mismatch m_notNumbers;
};

} // namespace ks
