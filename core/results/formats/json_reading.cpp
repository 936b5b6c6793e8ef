#include "core/results/formats/json_reading.h"

#include "core/results/formats/json_outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::string causeOf(simdjson::error_code code)
{
    switch (code) {
    case simdjson::INCORRECT_TYPE: return "a value here is not of the type that the format has";
    case simdjson::NUMBER_ERROR: return "this is not a JSON number; it needs a decimal point, not a comma";
    case simdjson::UTF8_ERROR: return "the text is not UTF-8";
    case simdjson::MEMALLOC: return "there is not enough memory to read it";
    default: return fmt::format("this is not valid JSON: {}", simdjson::error_message(code));
    }
}

std::string_view tokenOf(JsonValue& value)
{
    const std::string_view token = value.raw_json_token();
    return token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
}

bool isNumber(std::string_view token)
{
    const std::size_t first = token.starts_with('-') ? 1 : 0;
    return first < token.size() && token[first] >= '0' && token[first] <= '9';
}

} // namespace

void readJsonText(std::string& text, const std::filesystem::path& file, const std::function<void(JsonDocument&)>& read)
{
    const std::size_t size = text.size();
    text.append(simdjson::SIMDJSON_PADDING, ' ');
    const std::string_view json(text.data(), size);
    const auto placeOf = [&](std::size_t offset) {
        return SourceLocation{file, 1 + static_cast<int>(std::ranges::count(json.substr(0, offset), '\n'))};
    };

    simdjson::ondemand::parser parser;
    JsonDocument document;
    bool isIndexed = false;
    const auto reached = [&]() -> SourceLocation {
        const char* location = nullptr;
        const bool isKnown = isIndexed && document.current_location().get(location) == simdjson::SUCCESS;
        return isKnown ? placeOf(location - json.data()) : SourceLocation{file};
    };

    try {
        document = parser.iterate(text.data(), size, text.size());
        isIndexed = true;
        read(document);
    } catch (const simdjson::simdjson_error& failure) {
        if (isCutShort(json))
            throw Error("the file is cut short, or lacks a closing bracket", placeOf(json.find_last_not_of(" \r\n")));
        throw Error(causeOf(failure.error()), reached());
    } catch (const Error& error) {
        throw error.where().file.empty() ? Error(error.cause(), reached()) : error;
    }
}

void readHeaderThenBody(JsonDocument& document, const std::function<void(std::string_view, JsonValue)>& readHeader,
                        std::string_view bodyKey, const std::function<void(JsonValue)>& readBody)
{
    forEachMember(document, readHeader);
    if (document.current_location().error() == simdjson::SUCCESS)
        throw Error("more text follows the end of the JSON object");

    document.rewind();
    JsonValue body;
    if (document.find_field_unordered(bodyKey).get(body) != simdjson::SUCCESS)
        throw Error(fmt::format("the recording has no '{}'", bodyKey));
    readBody(body);
}

char kindOf(JsonValue& value)
{
    return *value.raw_json_token().data();
}

std::string_view textOf(JsonValue& value)
{
    return kindOf(value) == 'n' ? std::string_view() : value.get_string().value();
}

double numberOf(JsonValue& value)
{
    return isNumber(value.raw_json_token()) ? double(value.get_double()) : std::nan("");
}

std::vector<float> samplesOf(JsonValue& value)
{
    // Gathered apart, so that each result allocates once and no more than it needs.
    thread_local std::vector<float> samples;
    samples.clear();
    if (kindOf(value) == '[')
        forEachElement(value, [](JsonValue sample) { samples.push_back(static_cast<float>(numberOf(sample))); });
    return samples;
}

Value valueOf(JsonValue& value)
{
    switch (kindOf(value)) {
    case '"': return std::string(textOf(value));
    case 't':
    case 'f': return bool(value.get_bool());
    case '{':
    case '[': return compactJsonOf(value);
    default:
        if (!isNumber(value.raw_json_token()))
            return std::string(tokenOf(value));
        if (std::int64_t whole = 0; value.get_int64().get(whole) == simdjson::SUCCESS)
            return whole;
        // As floats, neighbouring integers past 64 bits would become one value.
        if (tokenOf(value).find_first_of(".eE") == std::string_view::npos)
            return std::string(tokenOf(value));
        return double(value.get_double());
    }
}

std::string compactJsonOf(JsonValue& value)
{
    const std::string_view json = simdjson::to_json_string(value);
    std::string compact(json.size() + simdjson::SIMDJSON_PADDING, '\0');
    std::size_t size = 0;
    if (const auto problem = simdjson::minify(json.data(), json.size(), compact.data(), size))
        throw simdjson::simdjson_error(problem);
    compact.resize(size);
    return compact;
}

} // namespace ks
