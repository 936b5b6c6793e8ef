#include "core/results/formats/record_builder.h"

#include "core/base/text.h"
#include "core/results/record_json.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <utility>

namespace ks {
namespace {

constexpr std::uint32_t unset = UINT32_MAX;

/// The numbers below `count`, sorted.
std::vector<std::uint32_t> orderOf(std::size_t count, const auto& isBefore)
{
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, isBefore);
    return order;
}

} // namespace

std::uint32_t RecordBuilder::Axis::intern(const Value& value)
{
    if (const auto known = positionOfValue.find(value); known != positionOfValue.end())
        return known->second;
    // 1 and "1" are one value to a config, which knows only texts.
    const auto [entry, isNew] = positionOfText.try_emplace(toText(value), dimension.values.size());
    if (isNew) {
        dimension.values.push_back(value);
        checkValueCount(dimension.name, dimension.values.size(), {});
    }
    return positionOfValue[value] = entry->second;
}

std::vector<std::uint32_t> RecordBuilder::Axis::arrange()
{
    const std::vector<Value> met = std::exchange(dimension.values, {});
    std::vector<std::uint32_t> positions(met.size());
    const auto isBefore = [&](std::uint32_t a, std::uint32_t b) {
        return !isDeclared && std::is_lt(compareValues(met[a], met[b]));
    };
    for (const std::uint32_t old : orderOf(met.size(), isBefore)) {
        positions[old] = dimension.values.size();
        dimension.values.push_back(met[old]);
    }
    return positions;
}

void RecordBuilder::declare(const Dimension& dimension)
{
    if (hasControlCharacter(dimension.name))
        throw Error("a parameter's name has a control character");
    if (!m_axisOfName.try_emplace(dimension.name, m_axes.size()).second)
        throw Error(fmt::format("the parameter '{}' is declared twice", dimension.name));
    checkDimensionCount(m_axes.size() + 1, {});

    Axis& axis =
        m_axes.emplace_back(Axis{Dimension{.name = dimension.name, .role = dimension.role}, !dimension.values.empty()});
    for (const Value& value : dimension.values)
        axis.intern(value);
    m_config.push_back(unset);
}

std::optional<std::size_t> RecordBuilder::find(std::string_view dimension) const
{
    const auto found = m_axisOfName.find(dimension);
    return found == m_axisOfName.end() ? std::nullopt : std::optional(found->second);
}

void RecordBuilder::set(std::size_t dimension, const Value& value)
{
    m_config[dimension] = m_axes[dimension].intern(value);
}

void RecordBuilder::set(std::string_view dimension, const Value& value)
{
    const auto known = find(dimension);
    if (!known && !m_results.empty())
        throw Error(fmt::format("this result has the parameter '{}', which those before it lack", dimension));
    if (!known)
        declare({.name = std::string(dimension), .role = defaultRole(dimension)});
    set(known.value_or(m_axes.size() - 1), value);
}

bool RecordBuilder::isSet(std::size_t dimension) const
{
    return m_config[dimension] != unset;
}

void RecordBuilder::add(Result result)
{
    if (m_config.empty())
        throw Error("this result has no parameters");
    if (const auto missing = std::ranges::find(m_config, unset); missing != m_config.end())
        throw Error(
            fmt::format("this result lacks the parameter '{}'", m_axes[missing - m_config.begin()].dimension.name));

    result.config = m_config;
    const auto [place, isNew] = m_resultOfConfig.try_emplace(m_config, m_results.size());
    (isNew ? m_results.emplace_back() : m_results[place->second]) = std::move(result);
    std::ranges::fill(m_config, unset);
}

void RecordBuilder::noteTimestamp(std::string_view text)
{
    std::tm time{};
    if (header.started.empty() && strptime(std::string(text).c_str(), "%Y-%m-%d%n%H:%M:%S", &time))
        header.started = fmt::format("{:%FT%TZ}", time);
}

RunRecord RecordBuilder::finish() &&
{
    const auto canonical = orderOf(m_axes.size(), [this](std::uint32_t a, std::uint32_t b) {
        return m_axes[a].dimension.name < m_axes[b].dimension.name;
    });
    std::vector<std::vector<std::uint32_t>> newPositions;
    std::vector<Dimension> dimensions;
    for (const std::uint32_t axis : canonical) {
        newPositions.push_back(m_axes[axis].arrange());
        dimensions.push_back(std::move(m_axes[axis].dimension));
    }
    for (Result& result : m_results) {
        for (std::size_t i = 0; i < canonical.size(); ++i)
            m_config[i] = newPositions[i][result.config[canonical[i]]];
        result.config = m_config;
    }

    const std::string fileName = m_file.filename();
    const std::string name = kernel.empty() ? fileName.substr(0, fileName.find('.', 1)) : kernel;
    header.spec = recordedSpec(name, std::filesystem::absolute(m_file), std::move(dimensions));
    header.results = std::move(m_results);
    return std::move(header);
}

} // namespace ks
