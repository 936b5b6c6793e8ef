#include "core/space/export.h"

#include "core/base/shell_word.h"
#include "core/base/text.h"
#include "core/space/filter_scan.h"
#include "core/space/row_text.h"

#include <nlohmann/json.hpp>

#include <ostream>

namespace ks {
namespace {

std::string csvCell(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value);
    return text ? csvText(*text) : toText(value);
}

std::string jsonMember(const std::string& name, const std::string& json, bool isFirst)
{
    return (isFirst ? "" : ", ") + valueJson(name) + ": " + json;
}

class RowWriter {
public:
    RowWriter(std::ostream& out, const KernelSpec& spec, RowFormat format, std::span<const Column> columns)
        : m_out(out), m_spec(spec), m_format(format), m_ids(spec),
          m_config(spec,
                   format == RowFormat::Text   ? "\t"
                   : format == RowFormat::Json ? R"(", "config": {)"
                                               : "",
                   [this](std::size_t dimension, const Value& value) { return piece(dimension, value); })
    {
        // Every format starts with the ID anyway.
        std::ranges::copy_if(columns, std::back_inserter(m_columns), [&spec](const Column& column) {
            return column.name != "id" || spec.scope.contains("id");
        });
        if (format == RowFormat::Csv)
            writeCsvHeader();
    }

    void write(const Config& config)
    {
        if (m_format == RowFormat::Json)
            m_buffer += m_isFirst ? "[\n{\"id\": \"" : ",\n{\"id\": \"";
        m_isFirst = false;
        m_buffer += m_ids.idOf(config);
        m_config.update(config);
        m_buffer += m_config.text();
        if (!m_columns.empty())
            forConfig(m_spec, config, [&] { writeColumns(config); });
        if (m_format == RowFormat::Json)
            m_buffer += "}}";
        else
            m_buffer += '\n';
        if (m_buffer.size() >= bufferSize)
            flush();
    }

    void finish()
    {
        if (m_format == RowFormat::Json)
            m_buffer += m_isFirst ? "[]\n" : "\n]\n";
        flush();
    }

private:
    static constexpr std::size_t bufferSize = 256 << 10;

    std::string piece(std::size_t dimension, const Value& value) const
    {
        const std::string& name = m_spec.dimensions[dimension].name;
        if (m_format == RowFormat::Text)
            return (dimension == 0 ? "" : " ") + name + '=' + toText(value);
        return m_format == RowFormat::Csv ? ',' + csvCell(value) : jsonMember(name, valueJson(value), dimension == 0);
    }

    void writeCsvHeader()
    {
        // The user's own `id` keeps its name, and no two headings are alike.
        m_buffer = "id";
        while (m_spec.scope.contains(m_buffer))
            m_buffer.insert(0, "config_");
        for (const Dimension& dimension : m_spec.dimensions)
            m_buffer += ',' + csvText(dimension.name);
        for (const Column& column : m_columns)
            m_buffer += ',' + csvText(column.name);
        m_buffer += '\n';
    }

    void writeColumns(const Config& config)
    {
        if (m_format == RowFormat::Json)
            m_buffer += R"(}, "columns": {)";
        for (const Column& column : m_columns) {
            const std::optional<Value> value = column.value(config);
            if (m_format == RowFormat::Text)
                m_buffer += '\t' + column.name + '=' + (value ? toText(*value) : "");
            else if (m_format == RowFormat::Csv)
                m_buffer += ',' + (value ? csvCell(*value) : "");
            else
                m_buffer += jsonMember(column.name, value ? valueJson(*value) : "null", &column == m_columns.data());
        }
    }

    void flush()
    {
        if (!m_out.write(m_buffer.data(), static_cast<std::streamsize>(m_buffer.size())))
            throw Error("cannot write the rows");
        m_buffer.clear();
    }

    std::ostream& m_out;
    const KernelSpec& m_spec;
    RowFormat m_format;
    std::vector<Column> m_columns;
    IdMaker m_ids;
    RowText m_config;
    std::string m_buffer;
    bool m_isFirst = true;
};

} // namespace

std::string configFlags(const KernelSpec& spec, const Config& config)
{
    std::string flags;
    const auto define = [&flags](const std::string& name, const Value& value) {
        flags += (flags.empty() ? "" : " ") + shellWord("-D" + name + '=' + macroText(value));
    };
    for (std::size_t i = 0; i < config.size(); ++i) {
        if (spec.dimensions[i].macro)
            define(spec.dimensions[i].name, spec.dimensions[i].values[config[i]]);
    }
    const ConfigEvaluator evaluator(spec, config);
    for (const auto& [name, expression] : spec.defines)
        define(name, evaluator.value(expression));
    return flags;
}

std::string configJson(const KernelSpec& spec, const Config& config)
{
    std::string json = "{";
    for (std::size_t i = 0; i < config.size(); ++i)
        json += jsonMember(spec.dimensions[i].name, valueJson(spec.dimensions[i].values[config[i]]), i == 0);
    return json + '}';
}

std::string valueJson(const Value& value)
{
    const nlohmann::json json = std::visit([](const auto& held) { return nlohmann::json(held); }, value);
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void writeRows(std::ostream& out, const Rows& rows, RowFormat format, std::span<const Column> columns,
               const Progress& progress)
{
    RowWriter writer(out, *rows->spec(), format, columns);
    rows->visitAll(progress, [&writer](const Config& config) {
        writer.write(config);
        return true;
    });
    writer.finish();
}

} // namespace ks
