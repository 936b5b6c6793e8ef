#pragma once

#include "core/space/config.h"

#include <functional>

namespace ks {

enum class ColumnFormat { Plain, Milliseconds, Bytes, Fraction };

/// A value per config that is not a dimension. Filters and sorts treat all columns alike.
struct Column {
    std::string name; ///< An identifier, as filters write it.
    std::string help;
    /// Nothing where the value is not known (yet). Called from any thread; may throw Error.
    std::function<std::optional<Value>(const Config&)> value;
    ColumnFormat format = ColumnFormat::Plain;
    bool isText = false;
    bool isSlow = false; ///< Too slow to compute on the UI thread.
    bool shownByDefault = true;
    std::optional<Value> healthy; ///< Where set, any other value shows as a fault.
};

/// `id`, the derived values, `block_threads` and `spec_key`, less those that the user's names shadow.
std::vector<Column> specColumns(const std::shared_ptr<const KernelSpec>& spec);

} // namespace ks
