#include "core/space/column.h"

#include <algorithm>

namespace ks {
namespace {

Column formulaColumn(const std::shared_ptr<const KernelSpec>& spec, const std::string& name, std::string help)
{
    const Formula formula = spec->scope.bind(Expression::parse(name));
    return {.name = name,
            .help = std::move(help),
            .value = [spec, formula](const Config& config) { return formula.evaluate(valuesOf(*spec, config)); },
            .isText = formula.isText()};
}

} // namespace

std::vector<Column> specColumns(const std::shared_ptr<const KernelSpec>& spec)
{
    std::vector<Column> columns;
    if (!spec->scope.contains("id")) {
        columns.push_back({.name = "id",
                           .help = "The config's ID, the same on every machine",
                           .value = [spec](const Config& config) { return configId(*spec, config); },
                           .isText = true});
    }
    for (const auto& [name, expression] : spec->derived)
        columns.push_back(formulaColumn(spec, name, expression.text()));

    const std::string threads = "block_threads";
    const auto isNamedThreads = [&](const auto& entry) { return entry.name == threads; };
    if (!spec->dimensionIndex(threads) && std::ranges::none_of(spec->derived, isNamedThreads) &&
        std::ranges::none_of(spec->constants, isNamedThreads) && spec->scope.contains(threads))
        columns.push_back(formulaColumn(spec, threads, "Units (threads) in a cube (thread block)"));

    if (!spec->scope.contains("spec_key")) {
        columns.push_back({.name = "spec_key",
                           .help = "The values that change the compiled code",
                           .value = [spec](const Config& config) { return specKey(*spec, config); },
                           .isText = true,
                           .shownByDefault = false});
    }
    return columns;
}

} // namespace ks
