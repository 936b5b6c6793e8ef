#include "core/space/config.h"

#include "core/base/sha256.h"
#include "core/base/text.h"
#include "core/expr/batch_formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

std::string pairText(const Dimension& dimension, std::uint32_t position)
{
    return dimension.name + '=' + toText(dimension.values[position]);
}

std::optional<std::uint32_t> positionOfText(const Dimension& dimension, std::string_view text)
{
    const auto found = std::ranges::find(dimension.values, text, toText);
    return found == dimension.values.end() ? std::nullopt
                                           : std::optional<std::uint32_t>(found - dimension.values.begin());
}

std::uint32_t parsePosition(const Dimension& dimension, std::string_view text)
{
    if (const auto position = positionOfText(dimension, text))
        return *position;
    // Other spellings of a value, such as 1 for 1.0.
    const Value typed = parseValue(text);
    const auto found = std::ranges::find_if(
        dimension.values, [&](const Value& value) { return std::is_eq(compareValues(value, typed)); });
    if (found != dimension.values.end())
        return found - dimension.values.begin();

    constexpr std::size_t mostShown = 12;
    std::string known = toText(dimension.values[0]);
    for (std::size_t i = 1; i < std::min(mostShown, dimension.values.size()); ++i)
        known += ", " + toText(dimension.values[i]);
    if (dimension.values.size() > mostShown)
        known += ", ... " + toText(dimension.values.back());
    throw Error(fmt::format("'{}' is not a value of {}, which has {}", text, dimension.name, known));
}

std::size_t dimensionNamed(const KernelSpec& spec, std::string_view name)
{
    if (const auto index = spec.dimensionIndex(name))
        return *index;
    throw Error(unknownNameMessage("dimension", name, dimensionNames(spec)));
}

/// A word may hold a whole config, as `list` prints it. A value may hold spaces, so it ends only before a dimension.
std::vector<std::string_view> splitPairs(const KernelSpec& spec, std::span<const std::string> words)
{
    std::vector<std::string_view> pairs;
    const auto nameIn = [](std::string_view pair) { return pair.substr(0, pair.find('=')); };
    for (std::string_view word : words) {
        const auto first = spec.dimensionIndex(nameIn(word));
        const bool isOnePair = first && word.size() > nameIn(word).size() &&
                               positionOfText(spec.dimensions[*first], word.substr(nameIn(word).size() + 1));
        for (std::size_t at = 0; !isOnePair && (at = word.find(' ', at + 1)) != std::string_view::npos;) {
            if (spec.dimensionIndex(nameIn(word.substr(at + 1)))) {
                pairs.push_back(word.substr(0, at));
                word.remove_prefix(std::exchange(at, 0) + 1);
            }
        }
        pairs.push_back(word);
    }
    return pairs;
}

} // namespace

std::vector<std::string> dimensionNames(const KernelSpec& spec)
{
    std::vector<std::string> names;
    names.reserve(spec.dimensions.size());
    for (const Dimension& dimension : spec.dimensions)
        names.push_back(dimension.name);
    return names;
}

std::vector<Value> valuesOf(const KernelSpec& spec, const Config& config)
{
    std::vector<Value> values;
    values.reserve(config.size());
    for (std::size_t i = 0; i < config.size(); ++i)
        values.push_back(spec.dimensions[i].values[config[i]]);
    return values;
}

std::string configText(const KernelSpec& spec, const Config& config)
{
    std::string text;
    for (std::size_t i = 0; i < config.size(); ++i)
        text += (i == 0 ? "" : " ") + pairText(spec.dimensions[i], config[i]);
    return text;
}

std::string idPreamble(const KernelSpec& spec)
{
    return std::string("launchbound.config.v1") + '\0' + spec.name + '\0';
}

std::string configId(const KernelSpec& spec, const Config& config)
{
    std::string message = idPreamble(spec);
    for (std::size_t i = 0; i < config.size(); ++i)
        message += pairText(spec.dimensions[i], config[i]) + '\n';
    return "c1-" + sha256Hex(message).substr(0, 16);
}

std::string specKey(const KernelSpec& spec, const Config& config)
{
    std::string key;
    for (std::size_t i = 0; i < config.size(); ++i) {
        if (spec.dimensions[i].role == Role::Spec)
            key += (key.empty() ? "" : ",") + pairText(spec.dimensions[i], config[i]);
    }
    return key;
}

Config parseConfig(const KernelSpec& spec, std::span<const std::string> words)
{
    constexpr std::uint32_t absent = UINT32_MAX;
    Config config(spec.dimensions.size(), absent);
    for (const std::string_view word : splitPairs(spec, words)) {
        const auto equals = word.find('=');
        if (equals == std::string_view::npos)
            throw Error(fmt::format("a config is NAME=VALUE words, not '{}'", word));
        const std::size_t index = dimensionNamed(spec, word.substr(0, equals));
        if (config[index] != absent)
            throw Error(fmt::format("the config gives {} twice", spec.dimensions[index].name));
        config[index] = parsePosition(spec.dimensions[index], word.substr(equals + 1));
    }

    std::string missing;
    for (std::size_t i = 0; i < config.size(); ++i) {
        if (config[i] != absent)
            continue;
        config[i] = 0;
        if (spec.dimensions[i].values.size() > 1)
            missing += (missing.empty() ? "" : ", ") + spec.dimensions[i].name;
    }
    if (!missing.empty())
        throw Error("the config needs a value for " + missing);
    return config;
}

std::optional<Config> translateConfig(const KernelSpec& from, const Config& config, const KernelSpec& to)
{
    if (!std::ranges::equal(from.dimensions, to.dimensions, {}, &Dimension::name, &Dimension::name))
        return std::nullopt;
    Config translated = config;
    for (std::size_t i = 0; i < config.size(); ++i) {
        const Value& value = from.dimensions[i].values[config[i]];
        if (config[i] < to.dimensions[i].values.size() && to.dimensions[i].values[config[i]] == value)
            continue;
        const auto position = positionOfText(to.dimensions[i], toText(value));
        if (!position)
            return std::nullopt;
        translated[i] = *position;
    }
    return translated;
}

Count rawSize(const KernelSpec& spec)
{
    Count size = 1;
    for (const Dimension& dimension : spec.dimensions)
        size *= dimension.values.size();
    return size;
}

ConfigEvaluator::ConfigEvaluator(const KernelSpec& spec, const Config& config)
    : m_spec(spec), m_values(valuesOf(spec, config))
{}

Value ConfigEvaluator::value(const Expression& expression) const
{
    return m_spec.scope.bind(expression).evaluate(m_values);
}

std::int64_t ConfigEvaluator::integer(const Expression& expression) const
{
    return evaluateInteger(m_spec.scope.bind(expression), m_values);
}

std::int64_t ConfigEvaluator::integer(const std::optional<Expression>& expression, std::int64_t ifAbsent) const
{
    return expression ? integer(*expression) : ifAbsent;
}

double ConfigEvaluator::number(const Expression& expression) const
{
    const Value result = value(expression);
    if (const auto real = toNumber(result))
        return *real;
    throw Error(fmt::format("{} must be a number, not {}", expression.quoted(), toLiteral(result)), expression.where());
}

} // namespace ks
