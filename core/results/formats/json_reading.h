#pragma once

#include "core/results/formats/record_builder.h"

#include <simdjson.h>

// simdjson reads on demand, so the bare NaN and Infinity that Python writes do no harm where they are skipped.

namespace ks {

using JsonDocument = simdjson::ondemand::document;
using JsonValue = simdjson::ondemand::value;

/// Parses `text` for `read`. A failure of either becomes an Error with the file and the line that was reached.
void readJsonText(std::string& text, const std::filesystem::path& file, const std::function<void(JsonDocument&)>& read);

/// Calls `visit(key, value)`. Values that it does not read are skipped.
void forEachMember(auto& object, const auto& visit)
{
    for (auto member : object.get_object()) {
        const std::string_view key = member.unescaped_key();
        visit(key, JsonValue(member.value()));
    }
}

void forEachElement(JsonValue& array, const auto& visit)
{
    for (auto element : array.get_array())
        visit(element.value());
}

/// Visits every member but one, wherever it stands, and then hands that one to `readBody`. It must be there.
void readHeaderThenBody(JsonDocument& document, const std::function<void(std::string_view, JsonValue)>& readHeader,
                        std::string_view bodyKey, const std::function<void(JsonValue)>& readBody);

/// The first character: '"', '{', '[', 'n' for null and so on.
char kindOf(JsonValue& value);
/// Empty for null.
std::string_view textOf(JsonValue& value);
/// NaN for anything but a finite number.
double numberOf(JsonValue& value);
/// Empty for anything but an array.
std::vector<float> samplesOf(JsonValue& value);
/// As a parameter's value. An array, an object or null becomes its JSON text.
Value valueOf(JsonValue& value);
std::string compactJsonOf(JsonValue& value);

} // namespace ks
