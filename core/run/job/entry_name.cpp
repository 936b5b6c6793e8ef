#include "core/run/job/entry_name.h"

#include <fmt/core.h>

namespace ks {
namespace {

std::string replacePlaceholders(const LaunchSpec& launch, const std::function<std::string(const Expression&)>& textOf)
{
    std::string entry;
    std::string_view rest = launch.entry;
    for (auto open = rest.find('{'); open != rest.npos; open = rest.find('{')) {
        const auto close = rest.find('}', open);
        if (close == rest.npos)
            throw Error(fmt::format("the entry '{}' has a '{{' without its '}}'", launch.entry), launch.where);
        entry += rest.substr(0, open);
        entry += textOf(Expression::parse(rest.substr(open + 1, close - open - 1), Dialect::Toml, launch.where));
        rest.remove_prefix(close + 1);
    }
    return entry.append(rest);
}

} // namespace

std::vector<Expression> placeholdersOf(const LaunchSpec& launch)
{
    std::vector<Expression> placeholders;
    replacePlaceholders(launch, [&](const Expression& found) { return placeholders.emplace_back(found).text(); });
    return placeholders;
}

std::string entryName(const LaunchSpec& launch, const ConfigEvaluator& evaluator)
{
    return replacePlaceholders(launch, [&](const Expression& found) { return toText(evaluator.value(found)); });
}

} // namespace ks
