#pragma once

#include "core/space/row_source.h"

namespace ks {

/// A config as the model sees it. Two points differ in a feature by the square of the gap, and at most by 1.
using Point = std::vector<float>;

/// The dimensions that vary among some rows, and what their values have in common. It reads no dimension's name.
class SearchAxes {
public:
    struct Axis {
        std::size_t dimension = 0;
        std::vector<std::uint32_t> positions; ///< Of the values that some row has, by ascending value.
    };

    explicit SearchAxes(const RowSource& rows);

    const std::vector<Axis>& axes() const { return m_axes; }
    /// How much each feature is taken to matter before any result is known.
    std::vector<float> priorWeights() const;
    Point pointOf(const Config& config) const;
    /// In how many dimensions the config has no power of two although it could.
    int oddness(const Config& config) const;

private:
    enum class Aspect { Identity, Size, Oddness };

    struct Feature {
        std::size_t dimension;
        Aspect aspect;
        std::vector<float> byPosition;
    };

    void addFeatures(const Axis& axis, const std::vector<Value>& values);

    std::vector<Axis> m_axes;
    std::vector<Feature> m_features;
};

} // namespace ks
