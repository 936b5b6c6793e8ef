#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/spec/toml_table.h"
#include "core/target/launch_facts.h"
#include "core/target/target.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace ks {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t newestFormat = 1;
constexpr std::uintmax_t maxTargetBytes = mebibyte;
constexpr int maxBaseDepth = 16;
constexpr std::string_view suffix = ".toml";

std::vector<fs::path> targetFolders()
{
    return {userTargetFolder(), resourceFolder() / "targets"};
}

/// A name is looked for beside the file that asks, but never means that file: the user's a100 can build on ours.
fs::path findTargetFile(const std::string& nameOrPath, const SourceLocation& asker = {})
{
    const fs::path askingFile = asker.file;
    if (nameOrPath.ends_with(suffix))
        return askingFile.parent_path() / nameOrPath;

    std::vector<fs::path> folders = targetFolders();
    if (!askingFile.empty())
        folders.insert(folders.begin(), askingFile.parent_path());
    for (const fs::path& folder : folders) {
        fs::path file = folder / (nameOrPath + std::string(suffix));
        std::error_code ignored;
        if (fs::is_regular_file(file, ignored) && !fs::equivalent(file, askingFile, ignored))
            return file;
    }
    throw Error(unknownNameMessage("target", nameOrPath, targetNames()), asker);
}

/// What a file gives takes the place of what its base gave under that name.
template <typename Named>
void define(std::vector<Named>& all, Named named)
{
    const auto old = std::ranges::find(all, named.name, &Named::name);
    if (old == all.end())
        all.push_back(std::move(named));
    else
        *old = std::move(named);
}

template <typename Named>
void appendNames(std::vector<std::string>& names, const std::vector<Named>& all)
{
    for (const Named& named : all)
        names.push_back(named.name);
}

const std::string& identifierOf(const TomlNode& node)
{
    if (!isIdentifier(node.key()))
        node.fail(fmt::format("'{}' is no name: use letters, digits and '_'", node.key()));
    return node.key();
}

/// A derived value that took a fact's name could read itself.
const std::string& derivedNameOf(const TomlNode& node)
{
    if (std::ranges::count(factNames(), node.key()) > 0)
        node.fail(fmt::format("'{}' is a fact of the launch, so no derived value can have that name", node.key()));
    return identifierOf(node);
}

void requireKnown(const TomlNode& node, std::string_view what, const std::vector<std::string>& known)
{
    if (std::ranges::count(known, node.string()) == 0)
        node.fail(unknownNameMessage(what, node.string(), known));
}

void checkNames(const Expression& expression, const std::vector<std::string>& known)
{
    for (const std::string& name : expression.names()) {
        if (std::ranges::count(known, name) == 0)
            throw Error(unknownNameMessage("name", name, known), expression.where());
    }
}

class TargetReader {
public:
    void read(const TomlNode& file, int depth = 0)
    {
        if (const auto format = file.find("format"); format && format->integer() > newestFormat)
            format->fail(fmt::format("this target has format {}, which needs a newer Kernelscope", format->integer()));
        file.allowKeys({"format", "title", "base", "constants", "inputs", "lookups", "derived", "rules"});
        if (const auto base = file.find("base")) {
            if (depth == maxBaseDepth)
                base->fail(fmt::format("targets build on each other in a cycle, or over {} deep", maxBaseDepth));
            const fs::path baseFile = findTargetFile(base->string(), base->where());
            read(TomlNode::parse(readFile(baseFile, maxTargetBytes), baseFile), depth + 1);
        }

        m_target.title = file.stringAt("title");
        for (const TomlNode& constant : file.membersAt("constants"))
            define(m_target.constants, {identifierOf(constant), constant.value()});
        for (const TomlNode& input : file.membersAt("inputs"))
            define(m_target.inputs, {identifierOf(input), input.string()});
        for (const TomlNode& lookup : file.membersAt("lookups"))
            define(m_target.lookups, readLookup(lookup));
        for (const TomlNode& derived : file.membersAt("derived"))
            define(m_target.derived, {derivedNameOf(derived), derived.expression()});
        readRules(file.membersAt("rules"));
    }

    Target finish(const fs::path& file) &&
    {
        std::vector<std::string> known;
        appendNames(known, m_target.constants);
        appendNames(known, m_target.inputs);
        appendNames(known, m_target.lookups);
        appendNames(known, m_target.derived);
        std::ranges::sort(known);
        if (const auto twice = std::ranges::adjacent_find(known); twice != known.end())
            throw Error(
                fmt::format("'{}' is declared twice among the constants, inputs, lookups and derived values", *twice),
                {file});

        std::erase_if(known, [this](const std::string& name) {
            return std::ranges::count(m_target.derived, name, &NamedExpression::name) > 0;
        });
        std::ranges::copy(factNames(), std::back_inserter(known));
        for (const auto& [name, expression] : m_target.derived) {
            checkNames(expression, known);
            known.push_back(name);
        }
        for (const Rule& rule : m_target.rules) {
            if (rule.condition)
                checkNames(*rule.condition, known);
        }
        return std::move(m_target);
    }

private:
    Lookup readLookup(const TomlNode& table) const
    {
        table.allowKeys({"input", "values"});
        std::vector<std::string> inputs;
        appendNames(inputs, m_target.inputs);
        requireKnown(table.require("input"), "input", inputs);

        Lookup lookup{identifierOf(table), table.stringAt("input")};
        for (const TomlNode& entry : table.require("values").members())
            lookup.values.push_back({entry.key(), entry.value()});
        return lookup;
    }

    void readRules(const std::vector<TomlNode>& tables)
    {
        std::vector<std::string> names;
        appendNames(names, m_target.rules);
        for (const TomlNode& table : tables)
            names.push_back(identifierOf(table));

        for (const TomlNode& table : tables) {
            table.allowKeys({"help", "require", "also"});
            Rule rule{table.key(), table.stringAt("help"), table.expressionAt("require")};
            for (const TomlNode& companion : table.itemsAt("also")) {
                requireKnown(companion, "rule", names);
                rule.also.push_back(companion.string());
            }
            if (!rule.condition && rule.also.empty())
                table.fail(fmt::format("the rule '{}' needs 'require' or 'also'", rule.name));
            define(m_target.rules, std::move(rule));
        }
    }

    Target m_target;
};

} // namespace

fs::path userTargetFolder()
{
    return userConfigFolder() / "targets";
}

std::vector<std::string> targetNames()
{
    std::set<std::string> names;
    for (const fs::path& folder : targetFolders()) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
            if (entry.path().extension() == suffix)
                names.insert(entry.path().stem());
        }
    }
    std::vector<std::string> sorted(names.begin(), names.end());
    // By version order, so that sm_90 comes before sm_100.
    std::ranges::sort(sorted, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    return sorted;
}

std::shared_ptr<const Target> loadTarget(const std::string& nameOrPath)
{
    const fs::path file = findTargetFile(nameOrPath);
    Target target = parseTarget(readFile(file, maxTargetBytes), file);
    target.name = nameOrPath;
    return std::make_shared<const Target>(std::move(target));
}

std::string describeTarget(const std::string& name)
{
    try {
        return loadTarget(name)->title;
    } catch (const Error& error) {
        return fmt::format("faulty: {}", error.what());
    }
}

Target parseTarget(std::string_view text, const fs::path& file)
{
    TargetReader reader;
    reader.read(TomlNode::parse(text, file));
    Target target = std::move(reader).finish(file);
    target.name = file.stem();
    if (target.title.empty())
        target.title = target.name;
    return target;
}

} // namespace ks
