#include "core/run/search/strategy.h"

#include "core/run/search/guided_search.h"
#include "core/space/row_shuffle.h"

#include <deque>
#include <set>

namespace ks {
namespace {

/// Takes rows in an order that no result changes.
class FixedOrder : public Strategy {
public:
    std::optional<Config> next() override
    {
        std::optional<Config> config = nextInOrder();
        while (config && m_learnt.contains(*config))
            config = nextInOrder();
        return config;
    }

    void learn(const Config& config, std::optional<double> /*milliseconds*/) override { m_learnt.insert(config); }

private:
    virtual std::optional<Config> nextInOrder() = 0;

    std::set<Config> m_learnt;
};

class AllRows : public FixedOrder {
public:
    explicit AllRows(Rows rows) : m_rows(std::move(rows)) {}

private:
    std::optional<Config> nextInOrder() override
    {
        // Finding a row costs far more than stepping to the one after it.
        constexpr std::size_t pageRows = 256;
        if (m_page.empty() && m_nextRow < m_rows->count()) {
            m_rows->visit(m_nextRow, [this](const Config& config) {
                m_page.push_back(config);
                return m_page.size() < pageRows;
            });
            m_nextRow += m_page.size();
        }
        if (m_page.empty())
            return std::nullopt;
        Config config = std::move(m_page.front());
        m_page.pop_front();
        return config;
    }

    Rows m_rows;
    Count m_nextRow;
    std::deque<Config> m_page;
};

class RandomRows : public FixedOrder {
public:
    RandomRows(Rows rows, std::uint64_t seed) : m_rows(std::move(rows)), m_shuffle(m_rows->count(), seed) {}

private:
    std::optional<Config> nextInOrder() override
    {
        const std::optional<Count> row = m_shuffle.next();
        return row ? std::optional(m_rows->pick(*row)) : std::nullopt;
    }

    Rows m_rows;
    RowShuffle m_shuffle;
};

} // namespace

std::unique_ptr<Strategy> makeStrategy(StrategyKind kind, Rows rows, std::uint64_t seed)
{
    if (kind == StrategyKind::All)
        return std::make_unique<AllRows>(std::move(rows));
    if (kind == StrategyKind::Random)
        return std::make_unique<RandomRows>(std::move(rows), seed);
    return std::make_unique<GuidedSearch>(std::move(rows), seed);
}

} // namespace ks
