#include "core/base/text.h"
#include "core/spec/kernel_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace ks {
namespace {

/// The common case, which needs no texts to show that its values differ.
bool isAscendingIntegers(const std::vector<Value>& values)
{
    const auto breaksOrder = [](const Value& a, const Value& b) {
        const auto* first = std::get_if<std::int64_t>(&a);
        const auto* second = std::get_if<std::int64_t>(&b);
        return !first || !second || *first >= *second;
    };
    return values.size() > 1 && std::ranges::adjacent_find(values, breaksOrder) == values.end();
}

void checkDimension(const Dimension& dimension, SpecOrigin origin)
{
    const auto fail = [&dimension](std::string_view cause) {
        throw Error(fmt::format("the dimension '{}' {}", dimension.name, cause), dimension.where);
    };
    if (origin != SpecOrigin::Recording && !isIdentifier(dimension.name))
        fail("needs a name of letters, digits and underscores that starts with no digit");
    if (dimension.values.empty())
        fail("has no values");
    checkValueCount(dimension.name, dimension.values.size(), dimension.where);
    if (isAscendingIntegers(dimension.values))
        return;

    std::unordered_set<std::string> texts;
    for (const Value& value : dimension.values) {
        const auto [text, isNew] = texts.insert(toText(value));
        if (hasControlCharacter(*text))
            fail("has a value with a control character");
        if (!isNew)
            fail(fmt::format("has the value {} twice", *text));
    }
}

Expression blockThreads(const KernelSpec& spec)
{
    std::vector<std::string> factors;
    for (const Expression& axis : blockOf(spec)) {
        if (const std::string text = axis.tomlText(); text != "1")
            factors.push_back(isIdentifier(text) ? text : "(" + text + ")");
    }
    const std::string product = factors.empty() ? "1" : fmt::to_string(fmt::join(factors, " * "));
    return Expression::parse(product, Dialect::Toml, spec.bench.launch.where);
}

Scope buildScope(const KernelSpec& spec)
{
    std::unordered_set<std::string_view> taken;
    const auto claim = [&taken](const std::string& name, const SourceLocation& where) {
        if (!taken.insert(name).second)
            throw Error(fmt::format("'{}' is declared twice among the dimensions, constants and derived values", name),
                        where);
    };

    Scope scope;
    for (const auto& [name, value] : spec.constants) {
        claim(name, {spec.file});
        scope.addConstant(name, value);
    }
    for (const Dimension& dimension : spec.dimensions) {
        claim(dimension.name, dimension.where);
        scope.addVariable(dimension.name, dimension.values);
    }
    for (const auto& [name, expression] : spec.derived) {
        claim(name, expression.where());
        scope.addDefinition(name, expression);
    }
    scope.addDefinition("block_threads", blockThreads(spec));
    return scope;
}

/// Binds expressions only for the mistakes that binding finds.
class ExpressionChecker {
public:
    explicit ExpressionChecker(const Scope& scope) : m_scope(scope) {}

    template <typename... Parts>
    void operator()(const Parts&... parts) const
    {
        (check(parts), ...);
    }

private:
    void check(const Expression& expression) const { m_scope.bind(expression); }
    void check(const NamedExpression& named) const { check(named.expression); }
    void check(const Constraint& constraint) const { check(constraint.expression); }
    void check(const ArgumentSpec& it) const { (*this)(it.length, it.value, it.fill, it.modulo); }
    void check(const LaunchSpec& it) const { (*this)(it.grid, it.block, it.cluster, it.sharedBytes); }
    void check(const BenchSpec& it) const
    {
        (*this)(it.launch, it.then, it.arguments, it.flops, it.bytes, it.warmup, it.repeats);
    }
    void check(const TilingAxisSpec& it) const { (*this)(it.extent, it.tile, it.block); }
    void check(const TilingSpec& it) const
    {
        (*this)(it.axes, it.order, it.width, it.planesPerCube, it.planeWidth, it.gridLimit, it.cubes);
    }
    void check(const LoadAxisSpec& axis) const { check(axis.extent); }
    void check(const LoadSpec& load) const { check(load.axes); }
    void check(const RuleUse& rule) const { check(rule.inputs); }

    template <typename Part>
    void check(const std::optional<Part>& part) const
    {
        if (part)
            check(*part);
    }

    template <std::ranges::range Parts>
    void check(const Parts& parts) const
    {
        for (const auto& part : parts)
            check(part);
    }

    const Scope& m_scope;
};

} // namespace

void finishSpec(KernelSpec& spec)
{
    checkDimensionCount(spec.dimensions.size(), {spec.file});
    std::ranges::sort(spec.dimensions, {}, &Dimension::name);
    for (const Dimension& dimension : spec.dimensions)
        checkDimension(dimension, spec.origin);

    spec.scope = buildScope(spec);
    const ExpressionChecker check(spec.scope);
    check(spec.derived, spec.constraints, spec.defines, spec.bench, spec.reference.launch, spec.modelSharedBytes,
          spec.tiling, spec.loads, spec.rules);
}

} // namespace ks
