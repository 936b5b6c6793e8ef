#pragma once

#include "core/space/config.h"

#include <unordered_map>

namespace ks {

struct ConfigHash {
    std::size_t operator()(const Config& config) const
    {
        return std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(config.data()), config.size() * sizeof(Config::value_type)});
    }
};

template <typename T>
using ConfigMap = std::unordered_map<Config, T, ConfigHash>;

} // namespace ks
