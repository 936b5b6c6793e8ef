#pragma once

#include "core/base/error.h"
#include "core/expr/value.h"

#include <memory>
#include <vector>

namespace ks {

/// A JSON value that knows its line.
struct T1Node {
    enum class Kind { Null, Scalar, List, Object };

    Kind kind = Kind::Null;
    std::string key; ///< In the object that holds it or, for an item, its list.
    Value scalar;
    std::vector<T1Node> children;
    std::shared_ptr<const std::string> file;
    int line = 0;

    static T1Node parse(std::string_view text, const std::string& file);

    /// The member of either name, in any case, since tools spell them differently. Nothing where it is null.
    const T1Node* find(std::string_view name, std::string_view otherName = {}) const;
    const T1Node& require(std::string_view name, std::string_view otherName = {}) const;
    /// The member's items; a lone value is its only item, and a missing member has none.
    std::vector<const T1Node*> itemsAt(std::string_view name, std::string_view otherName = {}) const;

    const Value& value() const;
    std::string text() const { return toText(value()); }
    /// The member's text in lower case; empty where it is missing.
    std::string wordAt(std::string_view name) const;

    SourceLocation where() const { return {*file, line}; }
    [[noreturn]] void fail(std::string cause) const { throw Error(std::move(cause), where()); }
};

} // namespace ks
