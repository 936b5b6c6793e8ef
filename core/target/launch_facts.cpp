#include "core/target/launch_facts.h"

#include "core/tile/kernel_plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::string_view axisNames = "xyz";

Expression whole(std::int64_t number)
{
    return Expression::literal(number);
}

std::array<Expression, 3> withDefaults(const AxisExpressions& axes)
{
    return {axes[0].value_or(whole(1)), axes[1].value_or(whole(1)), axes[2].value_or(whole(1))};
}

Expression combine(std::string_view formula, const Expression& a, const Expression& b)
{
    return Expression::parse(formula, Dialect::Toml, a.where())
        .substituted(std::vector<NamedExpression>{{"a", a}, {"b", b}});
}

bool isOne(const Expression& expression)
{
    return expression.text() == "1";
}

void addAxes(std::vector<Fact>& facts, std::string_view prefix, const std::array<Expression, 3>& axes)
{
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        facts.push_back({fmt::format("{}_{}", prefix, axisNames[axis]), axes[axis], !isOne(axes[axis])});
}

Expression productOf(const std::array<Expression, 3>& axes)
{
    Expression product = whole(1);
    for (const Expression& factor : axes) {
        if (!isOne(factor))
            product = isOne(product) ? factor : combine("a * b", product, factor);
    }
    return product;
}

/// [model] may or may not count the dynamic bytes, so the larger of the two is what a launch surely needs.
void addSharedMemory(std::vector<Fact>& facts, const std::optional<Expression>& dynamic,
                     const std::optional<Expression>& modelled)
{
    facts.push_back({"dynamic_shared_bytes", dynamic.value_or(whole(0)), dynamic.has_value()});
    const Expression known =
        dynamic && modelled ? combine("max(a, b)", *dynamic, *modelled) : dynamic.value_or(modelled.value_or(whole(0)));
    facts.push_back({"known_shared_bytes", known, dynamic || modelled});
}

void addNeeds(std::vector<Fact>& facts, std::string_view needs)
{
    if (needs.empty())
        return;
    const std::string_view version = needs.substr(0, needs.find_first_of("af"));
    const Expression capability = Expression::literal(parseValue(version));
    facts.push_back({needs.ends_with('a') ? "needs_exact_capability" : "needs_capability", capability});
    if (needs.ends_with('f'))
        facts.push_back({"needs_family", Expression::literal(parseValue(version.substr(0, version.find('.'))))});
}

} // namespace

std::vector<std::string> factNames()
{
    std::vector<std::string> names{
        "needs_capability", "needs_exact_capability", "needs_family", "cluster_x", "cluster_y", "cluster_z"};
    std::ranges::transform(launchFacts({}, 0), std::back_inserter(names), &Fact::name);
    std::ranges::transform(figuresOf({}), std::back_inserter(names), &NamedValue::name);
    return names;
}

std::vector<Fact> launchFacts(const KernelSpec& spec, std::size_t launch)
{
    const bool isMain = launch == 0;
    const LaunchSpec& stated = isMain ? spec.bench.launch : spec.bench.then.at(launch - 1);
    const std::array block = isMain ? blockOf(spec) : withDefaults(stated.block);
    const Expression threads = productOf(block);

    std::vector<Fact> facts{{"block_threads", threads, !isOne(threads)}};
    addAxes(facts, "block", block);
    addAxes(facts, "grid", isMain ? gridOf(spec) : withDefaults(stated.grid));
    if (const std::array cluster = withDefaults(stated.cluster); !std::ranges::all_of(cluster, isOne))
        addAxes(facts, "cluster", cluster);
    addSharedMemory(facts, stated.sharedBytes, isMain ? spec.modelSharedBytes : std::nullopt);
    if (isMain)
        addNeeds(facts, spec.needsCapability);
    return facts;
}

std::vector<NamedValue> figuresOf(const KernelResources& resources)
{
    return {{"registers", resources.registers},
            {"static_shared_bytes", resources.staticSharedBytes},
            {"stack_bytes", resources.stackBytes},
            {"spill_bytes", resources.spillBytes},
            {"launch_bound", resources.launchBound > 0 ? resources.launchBound : INT32_MAX}};
}

} // namespace ks
