#include "core/space/why.h"

#include "core/expr/explain.h"
#include "core/space/filter_scan.h"

#include <fmt/core.h>

namespace ks {

std::vector<BrokenConstraint> brokenConstraints(const KernelSpec& spec, std::span<const Constraint> constraints,
                                                const Config& config, std::span<const Column> columns)
{
    const Scope scope = scopeWithColumns(spec, columns);
    std::vector<Value> values(config.size() + columns.size());
    const auto explain = [&](const Expression& condition) -> std::optional<std::string> {
        try {
            if (const Column* unknown = loadValues(scope.bind(condition), spec, columns, config, values))
                return unknown->name + " has no value";
        } catch (const Error& error) {
            return error.cause();
        }
        return explainFailure(scope, condition, values);
    };
    std::vector<BrokenConstraint> broken;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        if (auto numbers = explain(constraints[i].expression))
            broken.push_back({i, std::move(*numbers)});
    }
    return broken;
}

std::string changesText(const KernelSpec& spec, const Config& from, const Config& to)
{
    std::string text;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const Dimension& dimension = spec.dimensions[i];
        if (from[i] != to[i]) {
            text += fmt::format("{}{}={} (from {})", text.empty() ? "" : ", ", dimension.name,
                                toText(dimension.values[to[i]]), toText(dimension.values[from[i]]));
        }
    }
    return text;
}

} // namespace ks
