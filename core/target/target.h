#pragma once

#include "core/expr/expression.h"

#include <filesystem>

namespace ks {

/// A named condition. One that reads no input applies to every launch; the others apply where a spec says.
struct Rule {
    std::string name;
    std::string help;
    std::optional<Expression> condition;
    std::vector<std::string> also; ///< Rules that apply wherever this one does.
};

/// A value that a spec hands to a rule.
struct RuleInput {
    std::string name;
    std::string help;
};

/// A name whose value follows from an input's, as a scalar type's bits follow from its name.
struct Lookup {
    std::string name;
    std::string input;
    std::vector<NamedValue> values;
};

/// A piece of hardware, as constants and rules.
struct Target {
    std::string name;  ///< As the user gave it: "h100", a file or a device.
    std::string title; ///< "NVIDIA H100 SXM"
    std::vector<NamedValue> constants;
    std::vector<RuleInput> inputs;
    std::vector<Lookup> lookups;
    std::vector<NamedExpression> derived; ///< Each reads only those before it.
    std::vector<Rule> rules;

    /// A constant that is a number, such as "sm_count".
    std::optional<double> figure(std::string_view constant) const;
    /// Null when there is none of that name.
    const Rule* findRule(std::string_view rule) const;
    /// The rule and all that it brings along, once each.
    std::vector<const Rule*> withCompanions(const Rule& rule) const;
    /// What the rule and its companions read, through derived values too, apart from constants.
    /// A lookup stands for its input.
    std::vector<std::string> needsOf(const Rule& rule) const;
    /// CUDA's compute capability as major * 10 + minor; 0 for what NVRTC cannot compile for.
    int capability() const;
};

/// Holds the user's own targets, which win over ours of the same name.
std::filesystem::path userTargetFolder();
/// Ours and the user's own, sorted.
std::vector<std::string> targetNames();
/// One of targetNames(), or a path that ends in ".toml".
std::shared_ptr<const Target> loadTarget(const std::string& nameOrPath);
/// The target's title or, if it does not load, why.
std::string describeTarget(const std::string& name);
/// `file` names the text in messages and anchors its `base`.
Target parseTarget(std::string_view text, const std::filesystem::path& file);

} // namespace ks
