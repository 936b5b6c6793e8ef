#pragma once

#include "app/gui/common/refresher.h"
#include "app/gui/plots/plot.h"
#include "app/gui/results/results_model.h"

namespace ks::gui {

/// A plot of a ResultsModel, whose charts are made off the UI thread. A click on nothing clears the selection.
class FocusPlot : public Plot {
    Q_OBJECT

public:
    FocusPlot(ResultsModel& model, const QString& name);

    void draw(std::function<Chart(const Focus&)> make);

private:
    ResultsModel& m_model;
    LatestJob m_job{this};
};

/// One view of the Results page. It follows the model while it can be seen.
class FocusView : public QWidget {
    Q_OBJECT

public:
    explicit FocusView(ResultsModel& model);

protected:
    /// Called only while there are findings.
    virtual void refresh(const Focus& focus) = 0;
    void requestRefresh() { m_refresher.request(); }
    ResultsModel& model() const { return m_model; }

private:
    ResultsModel& m_model;
    Refresher m_refresher;
};

} // namespace ks::gui
