#pragma once

#include "core/space/column.h"
#include "core/space/row_source.h"

namespace ks {

/// An expression or a column that errs for one config, which the message names.
class ConfigError : public Error {
public:
    ConfigError(const Error& error, const KernelSpec& spec, const Config& config)
        : Error(error.cause() + " for " + configText(spec, config), error.where())
    {}
};

/// Gives what `action` does, or throws its Error as a ConfigError.
template <typename Action>
auto forConfig(const KernelSpec& spec, const Config& config, const Action& action)
{
    try {
        return action();
    } catch (const Error& error) {
        throw ConfigError(error, spec, config);
    }
}

/// The spec's scope with a variable for each column, in the slots after the dimensions'.
Scope scopeWithColumns(const KernelSpec& spec, std::span<const Column> columns);

/// Fills the slots of `values` that a formula of that scope reads. Stops at a column that has no value, and gives it.
const Column* loadValues(const Formula& formula, const KernelSpec& spec, std::span<const Column> columns,
                         const Config& config, std::span<Value> values);

/// Filters row by row. A filter that reads a column without a value is false.
Rows scanFiltered(const RowSource& rows, std::span<const Expression> filters, std::span<const Column> columns,
                  const Progress& progress);

} // namespace ks
