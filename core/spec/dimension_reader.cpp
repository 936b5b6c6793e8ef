#include "core/spec/dimension_reader.h"

#include <fmt/core.h>

namespace ks {
namespace {

std::vector<Value> readSteppedRange(const TomlNode& range, std::int64_t from, std::int64_t to, const std::string& name)
{
    const auto stepNode = range.find("step");
    const std::int64_t step = stepNode ? stepNode->integer() : 1;
    if (step == 0 || (step > 0 ? from > to : from < to))
        range.fail(fmt::format("steps of {} never lead from {} to {}", step, from, to));

    __extension__ using Wide = __int128;
    const Wide steps = (Wide(to) - from) / step;
    checkValueCount(name, Count(static_cast<std::uint64_t>(steps)) + 1, range.where());
    std::vector<Value> values;
    for (Wide i = 0; i <= steps; ++i)
        values.emplace_back(static_cast<std::int64_t>(from + i * step));
    return values;
}

std::vector<Value> readGeometricRange(const TomlNode& range, std::int64_t from, std::int64_t to)
{
    const std::int64_t factor = range.require("factor").integer();
    if (factor < 2 || from < 1 || from > to)
        range.fail("a range with a factor needs 1 <= from <= to and a factor of at least 2");
    std::vector<Value> values{from};
    for (std::int64_t value = from; value <= to / factor;)
        values.emplace_back(value *= factor);
    return values;
}

std::vector<Value> readRange(const TomlNode& range, const std::string& name)
{
    range.allowKeys({"from", "to", "step", "factor"});
    if (range.find("step") && range.find("factor"))
        range.fail("a range takes a step or a factor, not both");
    const std::int64_t from = range.require("from").integer();
    const std::int64_t to = range.require("to").integer();
    return range.find("factor") ? readGeometricRange(range, from, to) : readSteppedRange(range, from, to, name);
}

} // namespace

Dimension readDimension(const TomlNode& table)
{
    table.allowKeys({"values", "range", "role", "macro"});
    Dimension dimension{.name = table.key(), .role = defaultRole(table.key()), .where = table.where()};
    if (const auto role = table.find("role"))
        dimension.role = static_cast<Role>(role->choice({"launch", "spec"}));
    if (const auto macro = table.find("macro"))
        dimension.macro = macro->boolean();

    const auto values = table.find("values");
    const auto range = table.find("range");
    if (values.has_value() == range.has_value())
        table.fail(fmt::format("the dimension '{}' needs either 'values' or 'range'", dimension.name));
    if (range) {
        dimension.values = readRange(*range, dimension.name);
        return dimension;
    }
    dimension.where = values->where();
    for (const TomlNode& value : values->items())
        dimension.values.push_back(value.value());
    return dimension;
}

} // namespace ks
