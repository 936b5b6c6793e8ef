#pragma once

#include "app/gui/results/focus_view.h"

class QLabel;

namespace ks::gui {

class Banner;
class Figure;
class ValueTableView;

/// The winner, its ties and its gain, over the ranking and the histogram of all times.
class AnswerView : public FocusView {
    Q_OBJECT

public:
    explicit AnswerView(ResultsModel& model);

    void scrollToWinner();

protected:
    void refresh(const Focus& focus) override;

private:
    void showFigures(const Findings& findings);
    void showRanking(const Focus& focus);

    Figure* m_time;
    Figure* m_gain;
    Figure* m_ties;
    Figure* m_close;
    Figure* m_rate;
    QLabel* m_winner;
    QLabel* m_details;
    Banner* m_caveats;
    ValueTableView* m_ranking;
    FocusPlot* m_histogram;
    std::vector<std::size_t> m_listed; ///< The result in each row of the ranking.
};

} // namespace ks::gui
