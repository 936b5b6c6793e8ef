#pragma once

#include "core/run/search/neighbourhood.h"
#include "core/run/search/strategy.h"
#include "core/run/search/time_model.h"
#include "core/space/row_shuffle.h"

#include <set>

namespace ks {

/// Chooses the row that a model of the results so far expects to improve most on the best of them.
class GuidedSearch : public Strategy {
public:
    GuidedSearch(Rows rows, std::uint64_t seed);

    std::optional<Config> next() override;
    void learn(const Config& config, std::optional<double> milliseconds) override;

private:
    struct Lesson {
        double milliseconds; ///< Infinite for a failure.
        std::size_t number;  ///< In the order learnt.
        Config config;
    };
    /// By falling promise.
    using Candidates = std::multimap<float, Config, std::greater<>>;

    std::optional<Config> openingChoice();
    std::optional<Config> modelChoice();
    std::optional<Config> anyUnseenRow();
    void fitModel();
    std::vector<Config> rowsAround(const Config& config, int further);
    void rate(std::vector<Config> rows, std::set<Config>& rated, Candidates& candidates) const;

    Rows m_rows;
    SearchAxes m_axes;
    Neighbourhood m_neighbourhood;
    TimeModel m_model;
    RowShuffle m_shuffle;
    std::set<Config> m_seen;
    std::vector<Lesson> m_lessons; ///< Fastest first.
    std::vector<Config> m_underWay;
    std::vector<Config> m_runnersUp;
};

} // namespace ks
