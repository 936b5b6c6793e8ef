#include "core/results/record_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ks {
namespace {

using Json = nlohmann::json;

const std::array<std::pair<const char*, std::string RunSetup::*>, 8> setupTexts{
    {{"device", &RunSetup::device},
     {"back_end", &RunSetup::backEnd},
     {"driver", &RunSetup::driver},
     {"compiler", &RunSetup::compiler},
     {"timer", &RunSetup::timer},
     {"cache", &RunSetup::cache},
     {"source_hash", &RunSetup::sourceHash},
     {"recorded_by", &RunSetup::recordedBy}}};

std::string dumped(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json jsonOf(const Value& value)
{
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Value valueOf(const Json& json)
{
    if (json.is_boolean())
        return json.get<bool>();
    if (json.is_number_integer())
        return json.get<std::int64_t>();
    if (json.is_number())
        return json.get<double>();
    return json.get<std::string>();
}

void readJson(std::string_view text, std::string_view what, const std::function<void(const Json&)>& read)
{
    try {
        read(Json::parse(text));
    } catch (const Json::exception& failure) {
        const std::string_view cause = failure.what();
        throw Error(fmt::format("cannot read the run's {}: {}", what, cause.substr(cause.find("] ") + 2)));
    }
}

} // namespace

std::string jsonObject(std::span<const NamedValue> members)
{
    std::vector<std::string> texts;
    for (const auto& [name, value] : members)
        texts.push_back(valueJson(name) + ": " + valueJson(value));
    return fmt::format("{{{}}}", fmt::join(texts, ", "));
}

std::string setupToJson(const RunSetup& setup)
{
    Json json{{"constants", Json::array()},
              {"peak_bytes_per_second", setup.peakBytesPerSecond},
              {"peak_flops_per_second", setup.peakFlopsPerSecond}};
    for (const auto& [key, member] : setupTexts)
        json[key] = setup.*member;
    for (const auto& [name, value] : setup.constants)
        json["constants"].push_back(Json{{"name", name}, {"value", jsonOf(value)}});
    return dumped(json);
}

RunSetup setupFromJson(std::string_view json)
{
    RunSetup setup;
    readJson(json, "set-up", [&setup](const Json& object) {
        for (const auto& [key, member] : setupTexts)
            object.at(key).get_to(setup.*member);
        for (const Json& constant : object.at("constants"))
            setup.constants.push_back({constant.at("name").get<std::string>(), valueOf(constant.at("value"))});
        object.at("peak_bytes_per_second").get_to(setup.peakBytesPerSecond);
        object.at("peak_flops_per_second").get_to(setup.peakFlopsPerSecond);
    });
    return setup;
}

std::string dimensionsToJson(std::span<const Dimension> dimensions)
{
    Json json = Json::array();
    for (const Dimension& dimension : dimensions) {
        Json values = Json::array();
        for (const Value& value : dimension.values)
            values.push_back(jsonOf(value));
        json.push_back(Json{{"name", dimension.name},
                            {"role", dimension.role == Role::Launch ? "launch" : "spec"},
                            {"values", std::move(values)}});
    }
    return dumped(json);
}

std::vector<Dimension> dimensionsFromJson(std::string_view json)
{
    std::vector<Dimension> dimensions;
    readJson(json, "dimensions", [&dimensions](const Json& list) {
        for (const Json& entry : list) {
            Dimension& dimension = dimensions.emplace_back();
            entry.at("name").get_to(dimension.name);
            dimension.role = entry.at("role").get<std::string>() == "launch" ? Role::Launch : Role::Spec;
            for (const Json& value : entry.at("values"))
                dimension.values.push_back(valueOf(value));
        }
    });
    return dimensions;
}

Count parseCandidates(std::string_view digits)
{
    // A space of 256 dimensions with a million values each has fewer, and reading very many takes long.
    constexpr std::size_t mostDigits = 2000;
    if (const auto count = digits.size() <= mostDigits ? Count::parse(digits) : std::nullopt)
        return *count;
    throw Error("the run's number of candidates is not a whole number");
}

std::shared_ptr<const KernelSpec> recordedSpec(std::string name, std::filesystem::path file,
                                               std::vector<Dimension> dimensions)
{
    KernelSpec spec{.origin = SpecOrigin::Recording,
                    .file = std::move(file),
                    .name = std::move(name),
                    .dimensions = std::move(dimensions)};
    finishSpec(spec);
    return std::make_shared<const KernelSpec>(std::move(spec));
}

void checkConfig(const KernelSpec& spec, const Config& config)
{
    const auto isPosition = [](std::uint32_t position, const Dimension& in) { return position < in.values.size(); };
    if (!std::ranges::equal(config, spec.dimensions, isPosition))
        throw Error("a result does not fit its run's dimensions");
}

} // namespace ks
