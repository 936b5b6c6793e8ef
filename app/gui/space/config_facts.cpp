#include "app/gui/space/config_facts.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"
#include "core/space/why.h"

#include <QObject>

namespace ks::gui {
namespace {

QString tr(const char* text)
{
    return QObject::tr(text);
}

/// A value that errs for this config shows its cause in its place.
void addFact(FactGroup& group, const QString& name, const std::function<Fact()>& compute)
{
    try {
        if (Fact fact = compute(); !fact.value.isEmpty())
            group.facts.append({name, fact.value, fact.tone});
    } catch (const Error& error) {
        group.facts.append({name, qs(error.cause()), Tone::Bad});
    }
}

QString blockText(const KernelSpec& spec, const Config& config)
{
    const ConfigEvaluator evaluator(spec, config);
    QStringList sizes;
    for (const Expression& axis : blockOf(spec))
        sizes << QString::number(evaluator.integer(axis));
    return sizes.join(" × ");
}

FactGroup columnFacts(const Document& document, const Config& config)
{
    FactGroup group{tr("Derived")};
    if (document.spec->tiling || statesBlock(*document.spec))
        addFact(group, tr("cube (block)"), [&] { return Fact{.value = blockText(*document.spec, config)}; });
    for (const Column& column : document.columns) {
        if (column.name == "id" || column.name == "spec_key" || column.name == "broken_rules")
            continue;
        addFact(group, qs(column.name), [&] {
            const std::optional<Value> value = column.value(config);
            const std::optional<Tone> tone = value == column.healthy ? Tone::Good : Tone::Bad;
            return value ? Fact{{}, displayText(*value, column.format), column.healthy ? tone : std::nullopt} : Fact();
        });
    }
    return group;
}

} // namespace

QList<FactGroup> configFacts(const Document& document, const Config& config)
{
    const KernelSpec& spec = *document.spec;
    FactGroup values{tr("Values")};
    for (std::size_t i = 0; i < config.size(); ++i)
        values.facts.append({qs(spec.dimensions[i].name), qs(toText(spec.dimensions[i].values[config[i]]))});

    FactGroup broken{tr("Breaks")};
    for (const auto& [index, numbers] : brokenConstraints(spec, document.constraints, config)) {
        const std::string& rule = document.constraints[index].rule;
        broken.facts.append({{}, qs(rule) + (rule.empty() ? "" : ": ") + qs(numbers), Tone::Bad});
    }
    return {broken, values, document.recording ? FactGroup() : columnFacts(document, config)};
}

FactGroup measurementFacts(const Measurement& measurement)
{
    FactGroup group{tr("Result")};
    if (const auto& timing = measurement.timing) {
        group.facts = {{tr("time"), qs(formatMilliseconds(timing->median))},
                       {tr("95% from"), qs(formatMilliseconds(timing->low))},
                       {tr("95% to"), qs(formatMilliseconds(timing->high))},
                       {tr("outputs"), measurement.verified ? tr("verified") : tr("unverified"),
                        measurement.verified ? Tone::Good : Tone::Warning}};
    } else {
        group.facts = {{tr("status"), qs(nameOf(measurement.status)), Tone::Bad}};
    }
    if (!measurement.message.empty())
        group.facts.append({{}, qs(measurement.message).left(400)});
    return group;
}

QString factsAsHtml(const QList<FactGroup>& groups, const QPalette& palette)
{
    const QString muted = toneColor(Tone::Muted, palette).name();
    QString html = "<table width='100%' cellspacing='0' cellpadding='1'>";
    for (const auto& [title, facts] : groups) {
        if (!facts.isEmpty())
            html += "<tr><td colspan='2' style='padding-top:7px'><b>" + title.toHtmlEscaped() + "</b></td></tr>";
        for (const auto& [name, value, tone] : facts) {
            const QColor color = tone ? toneColor(*tone, palette) : palette.color(QPalette::Text);
            const QString cell = QString(" style='color:%1'>%2</td></tr>").arg(color.name(), value.toHtmlEscaped());
            html +=
                name.isEmpty()
                    ? "<tr><td colspan='2'" + cell
                    : QString("<tr><td style='color:%1'>%2</td><td align='right'").arg(muted, name.toHtmlEscaped()) +
                          cell;
        }
    }
    return html + "</table>";
}

} // namespace ks::gui
