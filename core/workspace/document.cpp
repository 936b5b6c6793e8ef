#include "core/workspace/document.h"

#include "core/mapping/mapping_space.h"
#include "core/results/recording.h"
#include "core/run/job/unit_resolver.h"
#include "core/spec/t1_spec.h"
#include "core/spec/toml_spec.h"
#include "core/target/target_rules.h"
#include "core/tile/tile_columns.h"
#include "core/workspace/compile_target.h"
#include "core/workspace/result_columns.h"

#include <QString>

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace fs = std::filesystem;
namespace {

bool isJsonFile(const fs::path& file)
{
    const std::string ending = QString(file.extension().c_str()).toLower().toStdString();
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

void readContent(Document& document, const fs::path& file)
{
    document.files = {file};
    if (auto recording = isJsonFile(file) ? readRecording(file) : std::nullopt) {
        if (!document.request.constants.empty())
            throw Error("a recording has no constants to set", {file});
        document.recording = std::make_shared<const RunRecord>(*std::move(recording));
        document.spec = document.recording->spec;
        return;
    }
    document.spec = std::make_shared<const KernelSpec>(readSpec(file, document.request.constants));
    document.constraints = document.spec->constraints;
    std::ranges::copy(filesOf(*document.spec), std::back_inserter(document.files));
    if (document.spec->mapping)
        document.files.push_back(document.spec->mapping->options);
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

void addColumns(std::vector<Column>& columns, std::span<const Column> offered, const KernelSpec& spec)
{
    for (const Column& column : offered) {
        if (!spec.scope.contains(column.name) && std::ranges::count(columns, column.name, &Column::name) == 0)
            columns.push_back(column);
    }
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
    readContent(document, specFile(request.path));
    progress.throwIfCancelled();

    const KernelSpec& spec = *document.spec;
    document.columns = specColumns(document.spec);
    addColumns(document.columns, document.recording ? resultColumns(*document.recording) : tileColumns(document.spec),
               spec);
    if (!request.target.empty()) {
        document.target = resolveTarget(request.target, progress);
        const std::vector<Constraint> rules = targetConstraints(spec, *document.target);
        document.constraints.insert(document.constraints.end(), rules.begin(), rules.end());
        addColumns(document.columns, targetColumns(document.spec, rules), spec);
    }
    document.rows = rowsOf(document, progress);
    return std::make_shared<const Document>(std::move(document));
}

} // namespace ks
