#pragma once

#include "core/expr/expression.h"

#include <filesystem>

namespace ks {

/// A table, list or value of a TOML file. Asking it for what it is not throws an Error with its file and line.
class TomlNode {
public:
    static TomlNode parse(std::string_view text, const std::filesystem::path& file);

    /// The key that it stands under; for an item of a list, the list's.
    const std::string& key() const { return m_key; }
    SourceLocation where() const;
    [[noreturn]] void fail(const std::string& cause) const;

    /// This table, once it is known to hold no other keys than these.
    const TomlNode& allowKeys(const std::vector<std::string>& keys) const;
    std::optional<TomlNode> find(std::string_view key) const;
    TomlNode require(std::string_view key) const;
    /// A table's members in the file's order.
    std::vector<TomlNode> members() const;
    std::vector<TomlNode> items() const;

    /// These give nothing, or an empty list, where the key is absent.
    std::vector<TomlNode> membersAt(std::string_view key) const;
    std::vector<TomlNode> itemsAt(std::string_view key) const;
    std::optional<Expression> expressionAt(std::string_view key) const;
    std::string stringAt(std::string_view key) const;

    bool isList() const;
    bool isString() const;
    Value value() const;
    std::string string() const;
    std::int64_t integer() const;
    double number() const;
    bool boolean() const;
    /// A number or boolean, or a string that holds an expression.
    Expression expression() const;
    /// Absolute; a relative one starts from the file's folder.
    std::filesystem::path path() const;
    /// The position of this string among `words`.
    std::size_t choice(const std::vector<std::string>& words) const;

private:
    struct File;

    TomlNode(std::shared_ptr<const File> file, const void* node, std::string key);
    [[noreturn]] void failExpecting(std::string_view expected) const;

    std::shared_ptr<const File> m_file;
    const void* m_node; ///< A toml::node, whose versioned namespace rules out a forward declaration.
    std::string m_key;
};

} // namespace ks
