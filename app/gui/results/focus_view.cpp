#include "app/gui/results/focus_view.h"

namespace ks::gui {

FocusPlot::FocusPlot(ResultsModel& model, const QString& name) : m_model(model)
{
    setObjectName(name);
    connect(this, &Plot::clickedOnNothing, &model, &ResultsModel::clearSelection);
    connect(&m_job, &LatestJob::failed, this, [this](const Error& error) { setChart({.emptyText = error.what()}); });
}

void FocusPlot::draw(std::function<Chart(const Focus&)> make)
{
    m_job.start([make = std::move(make), focus = m_model.focus()](const Progress&) { return make(*focus); },
                [this](Chart chart) { setChart(std::move(chart)); });
}

FocusView::FocusView(ResultsModel& model)
    : m_model(model), m_refresher(*this, [this] {
          if (m_model.focus()->findings)
              refresh(*m_model.focus());
      })
{
    connect(&model, &ResultsModel::focusChanged, &m_refresher, &Refresher::request);
}

} // namespace ks::gui
