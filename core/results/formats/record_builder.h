#pragma once

#include "core/results/config_map.h"
#include "core/results/run_record.h"

#include <unordered_map>

namespace ks {

/// Gathers a recording's results, whose dimensions and values may become known only on the way.
class RecordBuilder {
public:
    explicit RecordBuilder(std::filesystem::path file) : m_file(std::move(file)) {}

    const std::filesystem::path& file() const { return m_file; }

    /// All of the record but its spec and results.
    RunRecord header;
    /// Where the file names none, the file's own name stands in.
    std::string kernel;

    /// Declared values keep their order. Those of a dimension that declares none are sorted.
    void declare(const Dimension& dimension);
    std::optional<std::size_t> find(std::string_view dimension) const;

    /// Each gives a value of the next result's config. Only the first result may bring new dimensions.
    void set(std::size_t dimension, const Value& value);
    void set(std::string_view dimension, const Value& value);
    bool isSet(std::size_t dimension) const;

    /// Adds the result with the config that was set. A later result of the same config replaces it.
    void add(Result result);
    /// Takes the first such as the run's start: "2024-08-12 11:26:23", in UTC.
    void noteTimestamp(std::string_view text);

    RunRecord finish() &&;

private:
    struct StringHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    struct Axis {
        Dimension dimension;
        bool isDeclared = false;
        std::unordered_map<Value, std::uint32_t> positionOfValue;
        std::unordered_map<std::string, std::uint32_t> positionOfText;

        std::uint32_t intern(const Value& value);
        /// Puts the values in their final order, and gives the new position of each.
        std::vector<std::uint32_t> arrange();
    };

    std::filesystem::path m_file;
    std::vector<Axis> m_axes;
    std::unordered_map<std::string, std::size_t, StringHash, std::equal_to<>> m_axisOfName;
    Config m_config;
    std::vector<Result> m_results;
    ConfigMap<std::size_t> m_resultOfConfig;
};

} // namespace ks
