#include "app/cli/command.h"
#include "app/cli/text_table.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/mapping/mapping_check.h"
#include "core/mapping/mapping_space.h"
#include "core/space/config_id.h"
#include "core/workspace/compile_target.h"
#include "core/workspace/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace ks::cli {
namespace {

constexpr const char* usage = R"(OPTIONS is a file, binary or text, in the flat or the split layout, or a preset's name.

  kscope mapping presets                the presets
  kscope mapping show OPTIONS           every option, and the rule check; exits 1 if a rule is broken
  kscope mapping diff OPTIONS OPTIONS   the options that differ; exits 1 if any does
  kscope mapping map OPTIONS            how the grid's cubes take the tiles of --extents
  kscope mapping space OPTIONS          the tuning ranges around them, and their own config
  kscope mapping convert OPTIONS        as text, binary or a C++ builder chain
  kscope mapping export SPEC CONFIG     a config of such a space, or of a spec with [mapping], as options

A file of options is also a SPEC for count, list, info, why and map, with --set extents=1000,512.)";

void listPresets()
{
    TextTable table({"Preset", "Tile", "Block", "Grid", ">Unroll"});
    for (const auto& [name, options] : mappingPresets()) {
        std::vector cells{name};
        for (const char* option : {"tile", "block", "grid", "unroll"})
            cells.push_back(optionNamed(option).textIn(options));
        table.add(cells);
    }
    table.print(std::cout);
}

ExitStatus show(const MappingFile& mapping, const Target& target)
{
    TextTable table({"", "", ""});
    table.add({"layout", nameOf(mapping.layout), ""});
    for (const Option& option : optionTable()) {
        if (option.existsIn(mapping.layout))
            table.add({option.name, option.shownIn(mapping.options), option.isExportOnly ? "export-only" : ""});
    }
    table.print(std::cout);

    const MappingCheck check = checkMapping(mapping, target);
    std::cout << '\n' << check.summary() << '\n';
    return check.holds() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

ExitStatus diff(const MappingFile& left, const MappingFile& right)
{
    const std::vector<OptionDifference> found = differences(left.options, right.options);
    TextTable table({"", "", "", ""});
    for (const auto& [option, first, second] : found)
        table.add({option->name, first, "-> " + second, option->isExportOnly ? "export-only" : ""});
    table.print(std::cout);
    return found.empty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

void showMap(const TilePlan& plan)
{
    TextTable table({"Axis", ">Extent", ">Tile", ">Tiles", ">Cubes (blocks)", ">Most tiles a cube", ">Idle cubes"});
    for (const auto& [axis, tiles, cubes, mostTiles, idleCubes] : sharesOf(plan)) {
        table.add({axis.name, groupDigits(axis.extent), groupDigits(axis.tile), groupDigits(tiles), groupDigits(cubes),
                   groupDigits(mostTiles), groupDigits(idleCubes)});
    }
    table.print(std::cout);
}

void showSpace(KernelSpec space, const MappingFile& mapping)
{
    const auto spec = std::make_shared<const KernelSpec>(std::move(space));
    TextTable table({"", "", ""});
    for (const Dimension& dimension : spec->dimensions) {
        std::vector<std::string> values;
        std::ranges::transform(dimension.values, std::back_inserter(values), toText);
        table.add(
            {dimension.name, dimension.isExportOnly ? "export-only" : "", fmt::to_string(fmt::join(values, " "))});
    }
    table.print(std::cout);
    std::cout << fmt::format("\n{}\nThe options themselves: {}\n",
                             countOf(indexRows(spec, spec->constraints)->count(), "config"),
                             configText(*spec, configOfOptions(*spec, mapping)));
}

class Mapping : public Command {
public:
    explicit Mapping(Options& options)
    {
        options.choice("ACTION", m_action, {"presets", "show", "diff", "map", "space", "convert", "export"},
                       "See below");
        options.add("OPERANDS", m_operands, "What the action takes");
        options.add("--option", m_changes, "NAME=VALUE: change an option first, such as block=64,4 (repeatable)");
        options.choice("--layout", m_layout, layoutNames(), "Change the layout first");
        options.add("--extents", m_extents, "The problem's extents, such as 1000,512");
        options.add("--set", m_constants, "NAME=VALUE: override a constant of the space (repeatable)");
        options.add("--target", m_target, "The hardware whose rules to check (default: any NVIDIA GPU)");
        options.choice("--to", m_format, {"text", "binary", "chain"},
                       "What to write (default: as the output's name says, else text)");
        options.add("-o,--output", m_output, "Write to this file");
        options.footer(usage);
    }

    ExitStatus run() override
    {
        if (m_action.empty())
            throw Error(fmt::format("mapping needs an action.\n{}", usage));
        checkOperands();
        if (m_action == "show")
            return show(operand(0), *resolveTarget(m_target));
        if (m_action == "diff")
            return diff(loadMapping(m_operands[0]), operand(1));

        if (m_action == "presets") {
            listPresets();
        } else if (m_action == "export") {
            const auto document = openDocument({.path = m_operands[0], .constants = constants()});
            write(
                changed(mappingOf(*document->spec, parseConfigOrId(document->rows, std::span(m_operands).subspan(1)))));
        } else if (const MappingFile mapping = operand(0); m_action == "map") {
            showMap(
                planOfMapping(mapping, m_extents.empty() ? defaultExtents(mapping.options) : parseSizes(m_extents)));
        } else if (m_action == "space") {
            showSpace(mappingSpace(mapping, m_operands[0], constants()), mapping);
        } else {
            write(mapping);
        }
        return ExitStatus::Done;
    }

private:
    void checkOperands() const
    {
        const std::size_t wanted = m_action == "presets" ? 0 : m_action == "diff" ? 2 : 1;
        if (m_operands.size() < wanted || (m_operands.size() > wanted && m_action != "export")) {
            throw Error(fmt::format("mapping {} takes {}, not {}; see kscope mapping --help", m_action,
                                    countOf(wanted, "file"), m_operands.size()));
        }
    }

    std::vector<NamedValue> constants() const
    {
        std::vector<NamedValue> all;
        std::ranges::transform(m_constants, std::back_inserter(all), parseConstant);
        if (!m_extents.empty())
            all.push_back({"extents", m_extents});
        return all;
    }

    MappingFile operand(std::size_t index) const { return changed(loadMapping(m_operands[index])); }

    MappingFile changed(MappingFile mapping) const
    {
        for (const std::string& change : m_changes) {
            if (change.find('=') == change.npos)
                throw Error(fmt::format("--option takes NAME=VALUE, not '{}'", change));
            const auto [name, value] = parseConstant(change);
            optionNamed(name).setIn(mapping.options, toText(value));
        }
        if (!m_layout.empty())
            mapping.layout = m_layout == nameOf(Layout::Flat) ? Layout::Flat : Layout::Split;
        checkLayoutHolds(mapping.options, mapping.layout);
        return mapping;
    }

    void write(MappingFile mapping) const
    {
        const bool isBinary = m_format.empty() ? encodingOfName(m_output) == Encoding::Binary : m_format == "binary";
        mapping.encoding = isBinary ? Encoding::Binary : Encoding::Text;
        const std::string bytes =
            m_format == "chain" ? builderChain(mapping.options, mapping.layout) : encodeMapping(mapping);
        if (m_output.empty())
            std::cout << bytes;
        else
            writeFile(m_output, bytes);
    }

    std::string m_action;
    std::vector<std::string> m_operands;
    std::vector<std::string> m_changes;
    std::string m_layout;
    std::string m_extents;
    std::vector<std::string> m_constants;
    std::string m_target = defaultMappingTarget;
    std::string m_format;
    std::string m_output;
};

const Registration<Mapping> registration(CommandGroup::Hardware, "mapping",
                                         "Show, compare, convert and explore mapping options");

} // namespace
} // namespace ks::cli
