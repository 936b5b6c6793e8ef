#include "app/gui/results/chart_views.h"

#include "app/gui/results/dimension_charts.h"
#include "app/gui/results/parallel_axes.h"
#include "app/gui/results/result_charts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace ks::gui {
namespace {

/// `reach` is how far a mark extends from its category: touching the mark takes the value.
Range rangeOver(const Quantity& quantity, double from, double to, double reach)
{
    return quantity.dimension ? Range{quantity, from - reach, to + reach} : Range{quantity, from, to};
}

QVBoxLayout* fillWith(QWidget& view, QWidget* plot)
{
    auto* layout = new QVBoxLayout(&view);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(plot, 1);
    return layout;
}

/// Offers quantities. Until the user picks one, it follows the suggestion.
class QuantityBox : public QComboBox {
public:
    explicit QuantityBox(const QString& name)
    {
        setAccessibleName(name);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(14);
        connect(this, &QComboBox::activated, this, [this] { m_wanted = currentData().toString(); });
    }

    void offer(std::vector<Quantity> quantities, const Quantity& suggested)
    {
        QStringList keys;
        std::ranges::transform(quantities, std::back_inserter(keys), keyOf);
        m_quantities = std::move(quantities);
        if (std::exchange(m_keys, keys) != keys) {
            clear();
            for (const Quantity& quantity : m_quantities)
                addItem(quantity.axis.title, keyOf(quantity));
        }
        setCurrentIndex(findData(keys.contains(m_wanted) ? m_wanted : keyOf(suggested)));
    }

    /// Null while nothing is offered.
    const Quantity* chosen() const { return currentIndex() < 0 ? nullptr : &m_quantities[currentIndex()]; }

private:
    /// A dimension may be named "time".
    static QString keyOf(const Quantity& quantity) { return (quantity.dimension ? "=" : "") + quantity.axis.title; }

    std::vector<Quantity> m_quantities;
    QStringList m_keys;
    QString m_wanted;
};

/// A plot of two quantities that the user chooses, whose keys are results.
class PairView : public FocusView {
public:
    using Maker = Chart (*)(const Focus&, const Quantity&, const Quantity&);
    enum class Offer { Everything, Dimensions };

    PairView(ResultsModel& model, const QString& name, Offer offer, Maker make)
        : FocusView(model), m_offer(offer), m_make(make), m_plot(new FocusPlot(model, name)),
          m_x(new QuantityBox(tr("Across"))), m_y(new QuantityBox(tr("Up")))
    {
        auto* choices = new QHBoxLayout;
        for (QuantityBox* box : {m_x, m_y}) {
            choices->addWidget(new QLabel(box->accessibleName() + ':'));
            choices->addWidget(box);
            choices->addSpacing(12);
            connect(box, &QComboBox::activated, this, [this] { requestRefresh(); });
        }
        choices->addStretch();
        fillWith(*this, m_plot)->insertLayout(0, choices);
        connect(m_plot, &Plot::picked, this, [&model](const Point& point) { model.makeCurrent(point.key); });
        connect(m_plot, &Plot::brushed, this, &PairView::brush);
    }

protected:
    void refresh(const Focus& focus) override
    {
        // By effect, but a switch of two values makes a dull picture.
        std::vector<Quantity> dimensions = focus.findings->dimensions;
        std::ranges::stable_partition(dimensions, [](const Quantity& one) { return one.positions.size() > 2; });
        const Quantity time = timeQuantity(*focus.run().spec);
        const auto byEffect = [&](std::size_t place) { return place < dimensions.size() ? dimensions[place] : time; };
        std::vector<Quantity> offered = model().quantities();
        if (m_offer == Offer::Dimensions)
            std::erase_if(offered, [](const Quantity& quantity) { return !quantity.dimension; });
        m_x->offer(offered, byEffect(0));
        m_y->offer(offered, m_offer == Offer::Dimensions ? byEffect(1) : time);
        if (m_x->chosen() && m_y->chosen())
            m_plot->draw(
                [make = m_make, x = *m_x->chosen(), y = *m_y->chosen()](const Focus& now) { return make(now, x, y); });
        else
            m_plot->draw([](const Focus& now) { return chartOf(now, {}, Drag::Pan); });
    }

private:
    void brush(const QRectF& area)
    {
        const double reach = m_offer == Offer::Dimensions ? 0.5 : jitter;
        if (m_x->chosen() && m_y->chosen())
            model().brush({rangeOver(*m_x->chosen(), area.left(), area.right(), reach),
                           rangeOver(*m_y->chosen(), area.top(), area.bottom(), reach)});
    }

    Offer m_offer;
    Maker m_make;
    FocusPlot* m_plot;
    QuantityBox* m_x;
    QuantityBox* m_y;
};

class ParallelView : public FocusView {
public:
    explicit ParallelView(ResultsModel& model) : FocusView(model), m_plot(new FocusPlot(model, "parallel"))
    {
        fillWith(*this, m_plot);
        connect(m_plot, &Plot::brushed, this, &ParallelView::brush);
    }

protected:
    void refresh(const Focus& focus) override
    {
        const int axisWidth = fontMetrics().averageCharWidth() * 12;
        m_axes.emplace(*focus.findings, std::max(width() / axisWidth - 1, 2));
        m_plot->draw([axes = *m_axes](const Focus& now) { return axes.chart(now); });
    }

    void resizeEvent(QResizeEvent* /*event*/) override { requestRefresh(); }

private:
    /// A brush on one axis narrows those on the others.
    void brush(const QRectF& area)
    {
        std::vector<Range> ranges = m_axes ? m_axes->rangesIn(area) : std::vector<Range>();
        if (ranges.empty())
            return;
        for (const Range& earlier : model().ranges()) {
            const auto isReplaced = [&](const Range& range) {
                return range.quantity.dimension == earlier.quantity.dimension &&
                       range.quantity.axis.title == earlier.quantity.axis.title;
            };
            if (std::ranges::none_of(ranges, isReplaced))
                ranges.push_back(earlier);
        }
        model().brush(std::move(ranges));
    }

    FocusPlot* m_plot;
    std::optional<ParallelAxes> m_axes;
};

class EffectsView : public FocusView {
public:
    explicit EffectsView(ResultsModel& model)
        : FocusView(model), m_shares(new FocusPlot(model, "shares")), m_values(new FocusPlot(model, "values"))
    {
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(0, 6, 0, 0);
        layout->addWidget(m_shares, 2);
        layout->addWidget(m_values, 3);
        connect(m_shares, &Plot::picked, this, [this](const Point& bar) {
            m_wanted = m_shares->chart().y.categories[bar.key];
            requestRefresh();
        });
        connect(m_values, &Plot::picked, this, [this](const Point& box) { brush(box.x, box.x); });
        connect(m_values, &Plot::brushed, this, [this](const QRectF& area) { brush(area.left(), area.right()); });
    }

protected:
    void refresh(const Focus& focus) override
    {
        const std::vector<Quantity>& dimensions = focus.findings->dimensions;
        const auto wanted = std::ranges::find(dimensions, m_wanted, [](const Quantity& one) { return one.axis.title; });
        const std::size_t chosen = wanted == dimensions.end() ? 0 : wanted - dimensions.begin();
        m_shown = dimensions.empty() ? std::nullopt : std::optional(dimensions[chosen]);
        m_shares->draw([chosen](const Focus& now) { return sharesChart(now, chosen); });
        m_values->draw([chosen](const Focus& now) { return valuesChart(now, chosen); });
    }

private:
    void brush(double from, double to)
    {
        if (m_shown)
            model().brush({rangeOver(*m_shown, from, to, jitter)});
    }

    FocusPlot* m_shares;
    FocusPlot* m_values;
    QString m_wanted;
    std::optional<Quantity> m_shown;
};

class RooflineView : public FocusView {
public:
    explicit RooflineView(ResultsModel& model) : FocusView(model), m_plot(new FocusPlot(model, "roofline"))
    {
        fillWith(*this, m_plot);
        connect(m_plot, &Plot::picked, this, [&model](const Point& point) { model.makeCurrent(point.key); });
        connect(m_plot, &Plot::brushed, this, [&model](const QRectF& area) {
            const KernelSpec& spec = *model.focus()->run().spec;
            model.brush({{intensityQuantity(spec), area.left(), area.right()},
                         {teraflopsQuantity(spec), area.top(), area.bottom()}});
        });
    }

protected:
    void refresh(const Focus& /*focus*/) override { m_plot->draw(rooflineChart); }

private:
    FocusPlot* m_plot;
};

} // namespace

FocusView* makeScatterView(ResultsModel& model)
{
    return new PairView(model, "scatter", PairView::Offer::Everything, scatterChart);
}

FocusView* makeHeatMapView(ResultsModel& model)
{
    return new PairView(model, "heatMap", PairView::Offer::Dimensions, heatMapChart);
}

FocusView* makeParallelView(ResultsModel& model)
{
    return new ParallelView(model);
}

FocusView* makeEffectsView(ResultsModel& model)
{
    return new EffectsView(model);
}

FocusView* makeRooflineView(ResultsModel& model)
{
    return new RooflineView(model);
}

} // namespace ks::gui
