#include "app/gui/tiles/loads_view.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/cell_canvas.h"
#include "app/gui/tiles/picture_file.h"
#include "core/base/text.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPainter>
#include <QScrollArea>

#include <numeric>

namespace ks::gui {
namespace {

constexpr std::size_t mostPictures = 48;

/// The step's elements along its first two axes, coloured and numbered by the load that fetches them.
class LoadCanvas : public CellCanvas {
public:
    LoadCanvas(const Load& load, const TileSpace& step, std::uint64_t count) : m_step(step)
    {
        const auto edge = [&](std::size_t axis) {
            const std::string name = axis < step.axes().size() ? step.axes()[axis].name : "";
            return load.space.contains(name) ? static_cast<std::int64_t>(load.space.extent(name)) : extent(axis);
        };
        m_load = {edge(0), edge(1)};
        const QString shape = qs(load.space.text());
        const QString loads = qs(countOf(count, "load"));
        setTitle(load.name.empty() ? shape : qs(load.name),
                 load.name.empty() ? loads : LoadsView::tr("%1 of %2").arg(loads, shape));
        setMinimumHeight(120);
        LoadCanvas::refresh();
    }

private:
    std::int64_t extent(std::size_t axis) const
    {
        return axis < m_step.axes().size() ? static_cast<std::int64_t>(*m_step.axes()[axis].extent) : 1;
    }

    std::uint64_t loadAt(CellPosition cell) const
    {
        return cell.y / m_load.y * (extent(0) / m_load.x) + cell.x / m_load.x;
    }

    QColor colorOf(std::uint64_t load) const
    {
        return blend(palette().color(QPalette::Base), categoryColor(load), 0.75);
    }

    void refresh() override
    {
        const auto number = [](std::int64_t index) { return QString::number(index); };
        std::array<QRgb, categoryColorCount> colors{};
        for (std::size_t i = 0; i < colors.size(); ++i)
            colors[i] = colorOf(i).rgb();
        Content content{.bounds = {{0, extent(0)}, {0, extent(1)}},
                        .source =
                            [this, colors](CellPosition cell) {
                                return Cell{colors[loadAt(cell) % colors.size()], Pattern::None, false, loadAt(cell)};
                            },
                        .outlinesGroups = true};
        const AxisNames names = m_step.names();
        if (!names.empty())
            content.columns = {qs(names[0]) + " →", number};
        if (names.size() > 1)
            content.rows = {"← " + qs(names[1]), number};
        setContent(std::move(content));
    }

    void paintOverlay(QPainter& painter) const override
    {
        const QRectF first = view().boxOf({}, m_load.x, m_load.y);
        if (std::min(first.width(), first.height()) < fontMetrics().height())
            return;
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        const CellBounds visible = view().visible();
        for (std::int64_t y = visible.rows.begin / m_load.y * m_load.y; y < visible.rows.end; y += m_load.y) {
            for (std::int64_t x = visible.columns.begin / m_load.x * m_load.x; x < visible.columns.end; x += m_load.x) {
                const QString label = QString::number(loadAt({x, y}) + 1);
                QRectF plate = painter.fontMetrics().boundingRect(label).adjusted(-3, 0, 3, 0);
                plate.moveCenter((view().boxOf({x, y}, m_load.x, m_load.y) & view().picture()).center());
                painter.fillRect(plate, colorOf(loadAt({x, y})));
                painter.setPen(textColorOn(colorOf(loadAt({x, y}))));
                painter.drawText(plate, Qt::AlignCenter, label);
            }
        }
    }

    TileSpace m_step;
    CellPosition m_load; ///< Its columns and rows.
};

QString wordFor(const Load& load)
{
    QString name = qs(load.name).simplified();
    return name.replace(' ', '_').replace(':', '_') + ':' + qs(load.space.text());
}

} // namespace

LoadsView::LoadsView()
    : m_operands(new QLineEdit("values:k=16,n=2  scales:k=16,n=16  activation:k=8")), m_output(new QLineEdit),
      m_step(new Banner(Banner::Closing::ByOwner)), m_contraction(new Banner(Banner::Closing::ByOwner)),
      m_pictures(new QWidget), m_pictureGrid(new QGridLayout(m_pictures))
{
    m_operands->setObjectName("loads");
    m_operands->setPlaceholderText("name:k=16,n=2  k=8");
    m_output->setObjectName("output");
    m_output->setPlaceholderText(tr("Optional, as in m=8,n=?: shows what the loads contract"));
    m_step->setObjectName("step");
    m_contraction->setObjectName("contraction");
    m_pictureGrid->setContentsMargins({});
    markAsPicture(*m_pictures);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_pictures);

    auto* form = new QFormLayout;
    form->addRow(tr("Loads"), m_operands);
    form->addRow(tr("Output"), m_output);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(form);
    layout->addWidget(m_step);
    layout->addWidget(m_contraction);
    layout->addWidget(scroller, 1);

    connect(m_operands, &QLineEdit::textEdited, this, &LoadsView::refresh);
    connect(m_output, &QLineEdit::textEdited, this, &LoadsView::refresh);
    refresh();
}

void LoadsView::showLoads(const KernelSpec& spec, const Config& config)
{
    try {
        const LoadSet loads = loadsOf(spec, config);
        QStringList words;
        std::ranges::transform(loads.operands, std::back_inserter(words), wordFor);
        m_operands->setText(words.join("  "));
        m_output->setText(loads.output ? wordFor(*loads.output) : QString());
        refresh();
    } catch (const Error& error) {
        m_operands->clear();
        m_output->clear();
        refresh();
        m_step->showMessage(Tone::Bad, qs(error.what()));
    }
}

void LoadsView::refresh()
{
    qDeleteAll(m_pictures->findChildren<CellCanvas*>());
    m_contraction->hide();
    try {
        std::vector<std::string> words;
        for (const QString& word : m_operands->text().split(' ', Qt::SkipEmptyParts))
            words.push_back(word.toStdString());
        const LoadSet loads = parseLoads(words, m_output->text().remove(' ').toStdString());
        if (loads.output)
            showContraction(loads);
        showCover(loads);
    } catch (const Error& error) {
        m_step->showMessage(Tone::Bad, qs(error.cause()));
    }
}

void LoadsView::showCover(const LoadSet& loads)
{
    const Cover cover = coverOf(loads);
    const std::size_t shown = std::min(loads.operands.size(), mostPictures);
    // The two longest axes show, the longer one across.
    std::vector<TileAxis> axes = cover.step.axes();
    std::ranges::stable_sort(axes, std::greater(), &TileAxis::extent);
    const bool isWide = axes.size() < 2 || *axes[0].extent / 3 >= *axes[1].extent;
    const std::size_t columns = isWide ? 1 : shown == 4 ? 2 : 3;
    for (std::size_t i = 0; i < shown; ++i) {
        m_pictureGrid->addWidget(new LoadCanvas(loads.operands[i], TileSpace(axes), cover.counts[i]),
                                 static_cast<int>(i / columns), static_cast<int>(i % columns));
    }
    const Count total = std::accumulate(cover.counts.begin(), cover.counts.end(), Count());
    QString text = tr("One step covers %1 in %2. Each colour and number is one load.")
                       .arg(qs(cover.step.text()), qs(countOf(total, "load")));
    if (cover.step.axes().size() > 2 || shown < loads.operands.size())
        text += tr(" The pictures show the two longest axes of the first %1.").arg(qs(countOf(shown, "operand")));
    m_step->showMessage(Tone::Accent, text);
}

void LoadsView::showContraction(const LoadSet& loads)
{
    try {
        const Contraction contraction = contractionOf(loads);
        QStringList parts;
        for (const auto& [label, text] : describe(contraction))
            parts.append(qs(label) + ": " + qs(text));
        m_contraction->showMessage(contraction.ordersAgree ? Tone::Good : Tone::Bad, parts.join("   ·   "));
    } catch (const Error& error) {
        m_contraction->showMessage(Tone::Bad, tr("The loads do not merge: %1.").arg(qs(error.cause())));
    }
}

} // namespace ks::gui
