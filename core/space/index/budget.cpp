#include "core/space/index/budget.h"

#include "core/base/text.h"

namespace ks::index {
namespace {

constexpr double byteLimit = 2e9;
/// Growth is measured over stretches of this size. Equal states merge ever more often, so the latest is the best guide.
constexpr std::size_t stretchBytes = 32 << 20;

} // namespace

void Budget::startLayer(std::uint64_t trials)
{
    if (m_allTrials + trials > m_trialLimit)
        throw TooLarge("the index would take more than its limit of " + countOf(m_trialLimit, "trial") + " to build");
    m_allTrials += trials;
    m_layerTrials = trials;
    m_triedAtMark = 0;
    m_bytesAtMark = 0;
}

void Budget::check(std::uint64_t tried, std::size_t bytes)
{
    m_progress.throwIfCancelled();
    auto expected = static_cast<double>(m_kept + bytes);
    if (bytes >= m_bytesAtMark + stretchBytes && tried > m_triedAtMark) {
        const double rate = static_cast<double>(bytes - m_bytesAtMark) / static_cast<double>(tried - m_triedAtMark);
        if (m_bytesAtMark > 0)
            expected += rate * static_cast<double>(m_layerTrials - tried);
        m_triedAtMark = tried;
        m_bytesAtMark = bytes;
    }
    if (expected > byteLimit)
        throw TooLarge("the index would pass its limit of 2 GB");
}

} // namespace ks::index
