#include "core/spec/t1_json.h"

#include "core/base/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace ks {
namespace {

using Kind = T1Node::Kind;

/// The library's own tree keeps no positions, so this one is built from its events.
class TreeBuilder : public nlohmann::json::json_sax_t {
public:
    TreeBuilder(std::string_view text, const std::string& file)
        : m_stream(std::string(text)), m_file(std::make_shared<const std::string>(file))
    {}

    T1Node build()
    {
        nlohmann::json::sax_parse(m_stream, this);
        return std::move(m_open.front().children.front());
    }

    bool null() override { return add(Kind::Null); }
    bool boolean(bool value) override { return add(Kind::Scalar, value); }
    bool number_integer(std::int64_t value) override { return add(Kind::Scalar, value); }
    bool number_unsigned(std::uint64_t value) override
    {
        return value > INT64_MAX ? number_float(static_cast<double>(value), {})
                                 : number_integer(static_cast<std::int64_t>(value));
    }
    bool number_float(double value, const std::string& /*text*/) override { return add(Kind::Scalar, value); }
    bool string(std::string& value) override { return add(Kind::Scalar, std::move(value)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Kind::Object); }
    bool start_array(std::size_t /*size*/) override { return open(Kind::List); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(std::string& name) override
    {
        m_key = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override
    {
        const std::string_view message = error.what();
        const std::size_t dash = message.find(" - ");
        throw Error(fmt::format("this is not JSON: {:.200}", message.substr(dash == message.npos ? 0 : dash + 3)),
                    {*m_file, currentLine()});
    }

private:
    /// The parser may have read one byte past the value that it reports.
    int currentLine()
    {
        const std::streamoff read = m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; m_counted + 1 < read; ++m_counted)
            m_line += m_stream.view()[m_counted] == '\n';
        return m_line;
    }

    T1Node node(Kind kind, Value value = {})
    {
        constexpr std::size_t longestKey = 100;
        constexpr std::size_t maxNodes = 2'000'000;
        if (++m_nodes > maxNodes)
            throw Error("the file holds more than 2,000,000 values, which is the limit", {*m_file, currentLine()});
        const std::string& key = m_open.back().kind == Kind::List ? m_open.back().key : m_key;
        return {kind, key.substr(0, longestKey), std::move(value), {}, m_file, currentLine()};
    }

    bool add(Kind kind, Value value = {})
    {
        m_open.back().children.push_back(node(kind, std::move(value)));
        return true;
    }

    bool open(Kind kind)
    {
        constexpr std::size_t maxDepth = 200;
        if (m_open.size() > maxDepth)
            throw Error(fmt::format("the JSON is nested deeper than the limit of {}", maxDepth),
                        {*m_file, currentLine()});
        m_open.push_back(node(kind));
        return true;
    }

    bool close()
    {
        m_open.end()[-2].children.push_back(std::move(m_open.back()));
        m_open.pop_back();
        return true;
    }

    std::istringstream m_stream;
    std::shared_ptr<const std::string> m_file;
    std::vector<T1Node> m_open{1};
    std::string m_key;
    std::size_t m_nodes = 0;
    std::streamoff m_counted = 0;
    int m_line = 1;
};

} // namespace

T1Node T1Node::parse(std::string_view text, const std::string& file)
{
    return TreeBuilder(text, file).build();
}

const T1Node* T1Node::find(std::string_view name, std::string_view otherName) const
{
    if (kind != Kind::Object)
        fail(key.empty() ? "the file must hold a JSON object" : fmt::format("'{}' must hold an object here", key));
    for (const std::string& wanted : {lowerCase(name), lowerCase(otherName.empty() ? name : otherName)}) {
        for (const T1Node& child : children) {
            if (child.kind != Kind::Null && lowerCase(child.key) == wanted)
                return &child;
        }
    }
    return nullptr;
}

const T1Node& T1Node::require(std::string_view name, std::string_view otherName) const
{
    const T1Node* member = find(name, otherName);
    if (!member)
        fail(fmt::format("'{}' is missing", name));
    return *member;
}

std::vector<const T1Node*> T1Node::itemsAt(std::string_view name, std::string_view otherName) const
{
    const T1Node* member = find(name, otherName);
    if (member && member->kind != Kind::List)
        return {member};
    std::vector<const T1Node*> items;
    for (std::size_t i = 0; member && i < member->children.size(); ++i)
        items.push_back(&member->children[i]);
    return items;
}

const Value& T1Node::value() const
{
    if (kind != Kind::Scalar)
        fail(fmt::format("'{}' must hold a number or a string here", key));
    return scalar;
}

std::string T1Node::wordAt(std::string_view name) const
{
    const T1Node* member = find(name);
    return member ? lowerCase(member->text()) : "";
}

} // namespace ks
