#include "core/spec/toml_writer.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <utility>

namespace ks {
namespace fs = std::filesystem;
namespace {

std::string tomlValue(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value);
    return text ? tomlString(*text) : toText(value);
}

template <typename Item>
std::string tomlList(const std::vector<Item>& items)
{
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), [](const Item& item) { return tomlValue(item); });
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

/// The step between the values, if they are many integers that are evenly spaced.
std::optional<std::int64_t> evenStep(const std::vector<Value>& values)
{
    const auto isSmallInteger = [](const Value& value) {
        const auto* integer = std::get_if<std::int64_t>(&value);
        return integer && *integer > INT64_MIN / 2 && *integer < INT64_MAX / 2;
    };
    if (values.size() < 8 || !std::ranges::all_of(values, isSmallInteger))
        return std::nullopt;
    const auto gap = [](const Value& a, const Value& b) {
        return std::get<std::int64_t>(b) - std::get<std::int64_t>(a);
    };
    const std::int64_t step = gap(values[0], values[1]);
    const auto isUneven = [&](const Value& a, const Value& b) { return gap(a, b) != step; };
    return std::ranges::adjacent_find(values, isUneven) == values.end() ? std::optional(step) : std::nullopt;
}

/// Writes keys in order, and a table's heading only once it has one.
class Writer {
public:
    explicit Writer(fs::path folder) : m_folder(std::move(folder)) {}

    void table(std::string heading) { m_heading = std::move(heading); }

    void raw(std::string_view key, std::string_view value)
    {
        if (!m_heading.empty())
            m_text += fmt::format("{}{}\n", m_text.empty() ? "" : "\n", std::exchange(m_heading, {}));
        m_text += fmt::format("{} = {}\n", key, value);
    }

    void string(std::string_view key, std::string_view value)
    {
        if (!value.empty())
            raw(key, tomlString(value));
    }

    void path(std::string_view key, const fs::path& file)
    {
        string(key, (file.empty() || m_folder.empty() ? file : fs::proximate(file, m_folder)).string());
    }

    void expression(std::string_view key, const std::optional<Expression>& expression)
    {
        if (expression)
            raw(key, tomlValue(parseValue(expression->tomlText())));
    }

    void number(std::string_view key, std::optional<double> value)
    {
        if (value)
            raw(key, toText(*value));
    }

    void expressions(std::string heading, const std::vector<NamedExpression>& all)
    {
        table(std::move(heading));
        for (const NamedExpression& named : all)
            expression(named.name, named.expression);
    }

    const std::string& text() const { return m_text; }

private:
    fs::path m_folder;
    std::string m_heading;
    std::string m_text;
};

void writeKernel(Writer& out, const KernelSpec& spec)
{
    out.table("[kernel]");
    out.string("name", spec.name);
    out.string("entry", spec.bench.launch.entry);
    for (const fs::path& source : spec.sources) {
        out.path("source", source);
        out.string("language", source.extension() == (spec.language == "cuda" ? ".cu" : ".cl") ? "" : spec.language);
    }
    // A relative -I starts at the spec's folder, which may differ from the T1 file's.
    std::vector<std::string> options = spec.options;
    for (std::string& option : options) {
        if (option.starts_with("-I") && option.size() > 2)
            option = "-I" + (fs::absolute(spec.file).parent_path() / option.substr(2)).lexically_normal().string();
    }
    if (!options.empty())
        out.raw("options", tomlList(options));
}

void writeSpace(Writer& out, const KernelSpec& spec)
{
    out.table("[constants]");
    for (const auto& [name, value] : spec.constants)
        out.raw(name, tomlValue(value));
    for (const Dimension& dimension : spec.dimensions) {
        const std::vector<Value>& values = dimension.values;
        out.table(fmt::format("[dims.{}]", dimension.name));
        if (const auto step = evenStep(values))
            out.raw("range", fmt::format("{{ from = {}, to = {}, step = {} }}", toText(values.front()),
                                         toText(values.back()), *step));
        else
            out.raw("values", tomlList(values));
    }
    out.expressions("[derived]", spec.derived);

    std::string constraints;
    for (const Constraint& constraint : spec.constraints)
        constraints += fmt::format("  {},\n", tomlString(constraint.expression.tomlText()));
    out.table("[constraints]");
    if (!constraints.empty())
        out.raw("exprs", "[\n" + constraints + "]");
}

void writeArgument(Writer& out, const ArgumentSpec& argument)
{
    out.table("[[bench.args]]");
    out.string("name", argument.name);
    out.string("kind", kindName(argument.kind, argument.type));
    out.expression("value", argument.value);
    out.expression("len", argument.length);
    out.expression("fill", argument.fill);
    out.expression("modulo", argument.modulo);
    out.expression("generate", argument.generate);
    out.path("file", argument.file);
    out.expression("expect_generated", argument.expectGenerated);
    out.path("expect", argument.expect);
    out.string("symbol", argument.symbol);
}

void writeBench(Writer& out, const KernelSpec& spec)
{
    const LaunchSpec& launch = spec.bench.launch;
    out.table("[bench]");
    for (const auto& [prefix, axes] : {std::pair("grid", launch.grid), std::pair("block", launch.block)}) {
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            const std::string key = fmt::format("{}_{}", prefix, "xyz"[axis]);
            if (axes[axis] && (axes[axis]->text() != "1" || spec.scope.contains(key)))
                out.expression(key, axes[axis]);
        }
    }
    out.expression("shared_bytes", launch.sharedBytes);
    for (const ArgumentSpec& argument : spec.bench.arguments)
        writeArgument(out, argument);
    out.table("[reference]");
    out.number("rtol", spec.reference.relativeTolerance);
    out.number("atol", spec.reference.absoluteTolerance);
}

} // namespace

std::string t1AsToml(const KernelSpec& spec, const fs::path& folder)
{
    Writer out(folder);
    writeKernel(out, spec);
    writeSpace(out, spec);
    out.expressions("[defines]", spec.defines);
    writeBench(out, spec);
    return out.text();
}

std::string kindName(ArgumentKind kind, ElementType type)
{
    constexpr std::array starts{"in_", "out_", "inout_", "scratch_", "", "len_of", "trace"};
    return fmt::format("{}{}", starts[static_cast<std::size_t>(kind)], kind > ArgumentKind::Scalar ? "" : nameOf(type));
}

std::string tomlString(std::string_view text)
{
    const toml::value<std::string> value{std::string(text)};
    std::ostringstream out;
    out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return out.str();
}

void writeNewFile(const fs::path& path, std::string_view text)
{
    // Claiming the name first leaves no moment in which another program's file could be replaced.
    std::FILE* claimed = std::fopen(path.c_str(), "wx");
    if (!claimed) {
        throw Error(errno == EEXIST ? "the file exists, and is left as it is; choose another name"
                                    : fmt::format("cannot write: {}", std::strerror(errno)),
                    {path});
    }
    std::fclose(claimed);
    try {
        writeFile(path, text);
    } catch (const Error&) {
        std::remove(path.c_str());
        throw;
    }
}

} // namespace ks
