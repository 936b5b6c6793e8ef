#pragma once

#include "core/run/search/search_axes.h"

namespace ks {

/// A Gaussian process over the ranks of times. Ranks make it blind to units and to how slow the slow configs are.
class TimeModel {
public:
    explicit TimeModel(const std::vector<float>& priorWeights);
    ~TimeModel();

    /// `times` ascend, with failures last as infinity, and not all are equal. Points beyond them are still being
    /// measured: the model trusts its own forecast there, which steers the next choice elsewhere.
    /// Each call moves the features' weights a little further towards what the results suggest.
    void fit(std::span<const Point> points, std::span<const double> times);

    /// For each point, the logarithm of the improvement on the best result that measuring it is expected to bring.
    std::vector<float> promise(std::span<const Point> points) const;

private:
    class Process;
    std::unique_ptr<Process> m_process;
};

} // namespace ks
