#include "core/workspace/document.h"

#include "core/base/text.h"
#include "core/mapping/mapping_space.h"
#include "core/results/recording.h"
#include "core/run/job/unit_resolver.h"
#include "core/spec/t1_spec.h"
#include "core/spec/toml_spec.h"
#include "core/target/target_rules.h"
#include "core/tile/tile_columns.h"
#include "core/workspace/compile_target.h"
#include "core/workspace/result_columns.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace fs = std::filesystem;
namespace {

bool isJsonFile(const fs::path& file)
{
    const std::string ending = lowerCase(file.extension().string());
    return ending == ".json" || ending == ".gz";
}

KernelSpec readSpec(const fs::path& file, std::span<const NamedValue> constants)
{
    if (isMappingOptionsFile(file))
        return readMappingSpace(file, constants);
    const std::string text = readFile(file, maxSpecBytes);
    if (isJsonFile(file))
        return withConstants(parseT1Spec(text, file), constants);

    KernelSpec spec = parseTomlSpec(text, file, constants);
    if (spec.mapping)
        applyMapping(spec);
    checkTiling(spec);
    return spec;
}

/// Fills in the spec, its constraints and its files, and gives the target's rules for it.
std::vector<Constraint> readContent(Document& document, const fs::path& file)
{
    document.files = {file};
    if (auto recording = isJsonFile(file) ? readRecording(file) : std::nullopt) {
        if (!document.request.constants.empty())
            throw Error("a recording has no constants to set", {file});
        document.recording = std::make_shared<const RunRecord>(*std::move(recording));
        document.spec = document.recording->spec;
        return document.target ? targetConstraints(*document.spec, *document.target) : std::vector<Constraint>();
    }
    const auto spec = std::make_shared<KernelSpec>(readSpec(file, document.request.constants));
    document.spec = spec;
    document.constraints = spec->constraints;
    std::ranges::copy(filesOf(*spec), std::back_inserter(document.files));
    if (spec->mapping)
        document.files.push_back(spec->mapping->options);
    return document.target ? applyTarget(*spec, *document.target) : std::vector<Constraint>();
}

Rows rowsOf(const Document& document, const Progress& progress)
{
    const std::vector<Constraint> constraints = document.activeConstraints();
    if (!document.recording)
        return indexRows(document.spec, constraints, progress);
    std::vector<Expression> filters;
    std::ranges::transform(constraints, std::back_inserter(filters), &Constraint::expression);
    return recordedRows(*document.recording)->filtered(filters, progress);
}

} // namespace

bool Document::isActive(const Constraint& constraint) const
{
    return (constraint.rule.empty() || request.targetRemovesRows) &&
           !request.switchedOff.contains(constraint.expression.text());
}

std::vector<Constraint> Document::activeConstraints() const
{
    std::vector<Constraint> active;
    std::ranges::copy_if(constraints, std::back_inserter(active),
                         [this](const Constraint& it) { return isActive(it); });
    return active;
}

std::set<std::string> addColumns(std::vector<Column>& columns, std::span<const Column> offered, const KernelSpec& spec)
{
    std::set<std::string> added;
    for (const Column& column : offered) {
        if (!spec.scope.contains(column.name) && std::ranges::count(columns, column.name, &Column::name) == 0)
            added.insert(columns.emplace_back(column).name);
    }
    return added;
}

NamedValue parseConstant(std::string_view setting)
{
    const auto equals = setting.find('=');
    if (equals == std::string_view::npos)
        throw Error(fmt::format("--set takes NAME=VALUE, not '{}'", setting));
    return {std::string(setting.substr(0, equals)), parseValue(setting.substr(equals + 1))};
}

fs::path specFile(const fs::path& path)
{
    std::error_code missing;
    return fs::is_directory(path, missing) ? path / "kernel.toml" : path;
}

std::shared_ptr<const Document> openDocument(const OpenRequest& request, const Progress& progress)
{
    Document document{.request = request};
    if (!request.target.empty())
        document.target = resolveTarget(request.target, progress);
    const std::vector<Constraint> rules = readContent(document, specFile(request.path));
    document.constraints.insert(document.constraints.end(), rules.begin(), rules.end());
    progress.throwIfCancelled();

    const auto& spec = document.spec;
    document.columns = specColumns(spec);
    addColumns(document.columns, document.recording ? resultColumns(*document.recording) : tileColumns(spec), *spec);
    if (document.target)
        addColumns(document.columns, targetColumns(spec, rules), *spec);
    document.rows = rowsOf(document, progress);
    return std::make_shared<const Document>(std::move(document));
}

} // namespace ks
