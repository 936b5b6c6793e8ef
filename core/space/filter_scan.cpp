#include "core/space/filter_scan.h"

#include "core/space/config_list.h"

#include <fmt/core.h>

namespace ks {
namespace {

class RowTest {
public:
    RowTest(const KernelSpec& spec, std::span<const Expression> filters, std::span<const Column> columns)
        : m_spec(spec), m_columns(columns), m_values(spec.dimensions.size() + columns.size())
    {
        const Scope scope = scopeWithColumns(spec, columns);
        for (const Expression& filter : filters)
            m_formulas.push_back(scope.bind(filter));
    }

    /// An error counts only if no filter is false.
    bool passes(const Config& config)
    {
        std::optional<Error> firstError;
        for (const Formula& formula : m_formulas) {
            try {
                if (loadValues(formula, m_spec, m_columns, config, m_values) || !isTrue(formula.evaluate(m_values)))
                    return false;
            } catch (const Error& error) {
                firstError = firstError.value_or(error);
            }
        }
        if (firstError)
            throw ConfigError(*firstError, m_spec, config);
        return true;
    }

    std::string task() const
    {
        for (const Formula& formula : m_formulas) {
            if (!formula.variables().empty() && formula.variables().back() >= m_spec.dimensions.size())
                return fmt::format("filtering by '{}'",
                                   m_columns[formula.variables().back() - m_spec.dimensions.size()].name);
        }
        return "filtering these rows";
    }

private:
    const KernelSpec& m_spec;
    std::span<const Column> m_columns;
    std::vector<Formula> m_formulas;
    std::vector<Value> m_values;
};

} // namespace

Scope scopeWithColumns(const KernelSpec& spec, std::span<const Column> columns)
{
    const std::vector<Value> text{std::string()};
    const std::vector<Value> numbers{std::int64_t{0}, 0.0};
    Scope scope = spec.scope;
    for (const Column& column : columns)
        scope.addVariable(column.name, column.isText ? text : numbers);
    return scope;
}

const Column* loadValues(const Formula& formula, const KernelSpec& spec, std::span<const Column> columns,
                         const Config& config, std::span<Value> values)
{
    for (const std::size_t slot : formula.variables()) {
        if (slot < config.size())
            values[slot] = spec.dimensions[slot].values[config[slot]];
        else if (auto value = columns[slot - config.size()].value(config))
            values[slot] = std::move(*value);
        else
            return &columns[slot - config.size()];
    }
    return nullptr;
}

Rows scanFiltered(const RowSource& rows, std::span<const Expression> filters, std::span<const Column> columns,
                  const Progress& progress)
{
    RowTest test(*rows.spec(), filters, columns);
    ConfigList kept(rows.spec());
    rows.scan(test.task(), progress, [&](const Config& config) {
        if (test.passes(config))
            kept.add(config);
        return true;
    });
    return explicitRows(std::move(kept));
}

} // namespace ks
