#include "core/spec/toml_table.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

namespace ks {
namespace {

const toml::node& nodeOf(const void* node)
{
    return *static_cast<const toml::node*>(node);
}

/// toml++ limits how deep values nest, but a dotted key of enough parts overflows its stack.
void refuseEndlessKeys(std::string_view text, const std::string& file)
{
    constexpr int mostParts = 1000;
    int line = 1;
    int dots = 0;
    for (const char c : text) {
        line += c == '\n';
        dots = c == '\n' || c == ',' ? 0 : dots + (c == '.');
        if (dots > mostParts)
            throw Error(fmt::format("a dotted key has more than {} parts", mostParts), {file, line});
    }
}

} // namespace

struct TomlNode::File {
    std::filesystem::path path;
    toml::table root;
};

TomlNode::TomlNode(std::shared_ptr<const File> file, const void* node, std::string key)
    : m_file(std::move(file)), m_node(node), m_key(std::move(key))
{}

TomlNode TomlNode::parse(std::string_view text, const std::filesystem::path& file)
{
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw Error("the file is UTF-16; save it as UTF-8, as TOML requires", {file, 1});
    refuseEndlessKeys(text, file);
    try {
        const auto parsed = std::make_shared<const File>(File{file, toml::parse(text)});
        return {parsed, static_cast<const toml::node*>(&parsed->root), {}};
    } catch (const toml::parse_error& error) {
        const auto [line, column] = error.source().begin;
        throw Error(std::string(error.description()), {file, static_cast<int>(line), static_cast<int>(column)});
    }
}

SourceLocation TomlNode::where() const
{
    const auto [line, column] = nodeOf(m_node).source().begin;
    return {m_file->path, static_cast<int>(line), static_cast<int>(column)};
}

void TomlNode::fail(const std::string& cause) const
{
    throw Error(cause, where());
}

void TomlNode::failExpecting(std::string_view expected) const
{
    constexpr std::array found{"nothing",   "a table",   "a list", "a string", "an integer",
                               "a decimal", "a boolean", "a date", "a time",   "a date and time"};
    fail(fmt::format("'{}' takes {}, not {}", m_key, expected, found[static_cast<std::size_t>(nodeOf(m_node).type())]));
}

const TomlNode& TomlNode::allowKeys(const std::vector<std::string>& keys) const
{
    for (const TomlNode& member : members()) {
        if (std::ranges::find(keys, member.key()) == keys.end())
            member.fail(unknownNameMessage("key", member.key(), keys));
    }
    return *this;
}

std::optional<TomlNode> TomlNode::find(std::string_view key) const
{
    const toml::table* table = nodeOf(m_node).as_table();
    if (!table)
        failExpecting("a table");
    const toml::node* member = table->get(key);
    return member ? std::optional(TomlNode(m_file, member, std::string(key))) : std::nullopt;
}

TomlNode TomlNode::require(std::string_view key) const
{
    auto member = find(key);
    if (!member)
        fail(m_key.empty() ? fmt::format("the file has no '{}'", key) : fmt::format("'{}' has no '{}'", m_key, key));
    return *std::move(member);
}

std::vector<TomlNode> TomlNode::members() const
{
    const toml::table* table = nodeOf(m_node).as_table();
    if (!table)
        failExpecting("a table");
    std::vector<TomlNode> members;
    for (const auto& [name, member] : *table)
        members.push_back({m_file, &member, std::string(name.str())});
    std::ranges::stable_sort(members, [](const TomlNode& a, const TomlNode& b) {
        return nodeOf(a.m_node).source().begin < nodeOf(b.m_node).source().begin;
    });
    return members;
}

std::vector<TomlNode> TomlNode::items() const
{
    const toml::array* array = nodeOf(m_node).as_array();
    if (!array)
        failExpecting("a list");
    std::vector<TomlNode> items;
    for (const toml::node& item : *array)
        items.push_back({m_file, &item, m_key});
    return items;
}

std::vector<TomlNode> TomlNode::membersAt(std::string_view key) const
{
    const auto table = find(key);
    return table ? table->members() : std::vector<TomlNode>();
}

std::vector<TomlNode> TomlNode::itemsAt(std::string_view key) const
{
    const auto list = find(key);
    return list ? list->items() : std::vector<TomlNode>();
}

std::optional<Expression> TomlNode::expressionAt(std::string_view key) const
{
    const auto member = find(key);
    return member ? std::optional(member->expression()) : std::nullopt;
}

std::string TomlNode::stringAt(std::string_view key) const
{
    const auto member = find(key);
    return member ? member->string() : std::string();
}

bool TomlNode::isList() const
{
    return nodeOf(m_node).is_array();
}

bool TomlNode::isString() const
{
    return nodeOf(m_node).is_string();
}

Value TomlNode::value() const
{
    switch (nodeOf(m_node).type()) {
    case toml::node_type::integer: return integer();
    case toml::node_type::floating_point: return number();
    case toml::node_type::boolean: return boolean();
    case toml::node_type::string: return string();
    default: failExpecting("a number, a string or a boolean");
    }
}

std::string TomlNode::string() const
{
    if (!isString())
        failExpecting("a string");
    return nodeOf(m_node).as_string()->get();
}

std::int64_t TomlNode::integer() const
{
    if (!nodeOf(m_node).is_integer())
        failExpecting("an integer");
    return nodeOf(m_node).as_integer()->get();
}

double TomlNode::number() const
{
    if (nodeOf(m_node).is_integer())
        return static_cast<double>(integer());
    if (!nodeOf(m_node).is_floating_point())
        failExpecting("a number");
    const double number = nodeOf(m_node).as_floating_point()->get();
    if (!std::isfinite(number))
        fail(fmt::format("'{}' takes a finite number, not {}", m_key, number));
    return number;
}

bool TomlNode::boolean() const
{
    if (!nodeOf(m_node).is_boolean())
        failExpecting("true or false");
    return nodeOf(m_node).as_boolean()->get();
}

Expression TomlNode::expression() const
{
    return isString() ? Expression::parse(string(), Dialect::Toml, where()) : Expression::literal(value(), where());
}

std::filesystem::path TomlNode::path() const
{
    if (string().empty())
        fail(fmt::format("'{}' takes a path, not an empty string", m_key));
    return std::filesystem::absolute(m_file->path.parent_path() / string());
}

std::size_t TomlNode::choice(const std::vector<std::string>& words) const
{
    const auto found = std::ranges::find(words, string());
    if (found == words.end())
        fail(fmt::format("'{}' is one of {}, not '{}'", m_key, fmt::join(words, ", "), string()));
    return found - words.begin();
}

} // namespace ks
