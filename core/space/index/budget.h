#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"

#include <cstdint>

namespace ks::index {

/// An index would pass one of its limits.
class TooLarge : public Error {
public:
    using Error::Error;
};

/// Holds one build to the limits on memory and work, refusing as soon as the trend is clear.
class Budget {
public:
    explicit Budget(Progress progress, std::uint64_t trialLimit = 5'000'000'000)
        : m_progress(std::move(progress)), m_trialLimit(trialLimit)
    {}

    std::uint64_t trials() const { return m_allTrials; }

    /// `trials` is the number of combinations that the layer will try.
    void startLayer(std::uint64_t trials);
    /// `bytes` is what the layer takes after `tried` of them.
    void check(std::uint64_t tried, std::size_t bytes);
    /// `bytes` is what stays of it.
    void finishLayer(std::size_t bytes) { m_kept += bytes; }

private:
    Progress m_progress;
    std::uint64_t m_trialLimit;
    std::size_t m_kept = 0;
    std::uint64_t m_allTrials = 0;
    std::uint64_t m_layerTrials = 0;
    std::uint64_t m_triedAtMark = 0;
    std::size_t m_bytesAtMark = 0;
};

} // namespace ks::index
