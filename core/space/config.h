#pragma once

#include "core/base/count.h"
#include "core/spec/kernel_spec.h"

namespace ks {

/// For each dimension of a spec, in canonical order, the position of its value.
using Config = std::vector<std::uint32_t>;

std::vector<std::string> dimensionNames(const KernelSpec& spec);
/// The variables for a Formula of the spec's scope.
std::vector<Value> valuesOf(const KernelSpec& spec, const Config& config);
/// "tm=64 tn=32"
std::string configText(const KernelSpec& spec, const Config& config);
/// "c1-9f2a4c1e77b0d3a5"
std::string configId(const KernelSpec& spec, const Config& config);
/// What an ID's hash covers before the config's values.
std::string idPreamble(const KernelSpec& spec);
/// "tm=64,tn=32", of the dimensions that change the compiled code.
std::string specKey(const KernelSpec& spec, const Config& config);
/// Reads `name=value` words, apart or joined by spaces. A dimension of one value may be left out; anything else amiss
/// is an Error.
Config parseConfig(const KernelSpec& spec, std::span<const std::string> words);
/// The config of `to` with the same names and value texts, if there is one.
std::optional<Config> translateConfig(const KernelSpec& from, const Config& config, const KernelSpec& to);
Count rawSize(const KernelSpec& spec);

/// Evaluates a spec's expressions for one config. To evaluate one for many configs, bind a Formula instead.
class ConfigEvaluator {
public:
    ConfigEvaluator(const KernelSpec& spec, const Config& config);

    Value value(const Expression& expression) const;
    /// Anything but a whole number is an Error at the expression's place.
    std::int64_t integer(const Expression& expression) const;
    std::int64_t integer(const std::optional<Expression>& expression, std::int64_t ifAbsent) const;
    double number(const Expression& expression) const;

private:
    const KernelSpec& m_spec;
    std::vector<Value> m_values;
};

} // namespace ks
