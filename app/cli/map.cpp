#include "app/cli/command.h"
#include "app/cli/plan_options.h"
#include "app/cli/text_table.h"
#include "core/run/trace.h"
#include "core/tile/decode.h"
#include "core/tile/smallest_failure.h"
#include "core/tile/spec_plan.h"
#include "core/tile/trace_map.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace ks::cli {
namespace {

using Json = nlohmann::ordered_json;

void printLines(const std::vector<LabelledText>& lines)
{
    for (const auto& [label, text] : lines)
        std::cout << fmt::format("{:<13} {}\n", label, printable(text));
}

void printPlanes(const TileMap& map)
{
    fmt::memory_buffer text;
    const auto out = std::back_inserter(text);
    for (std::uint64_t plane = 0; plane < map.launch().planes && std::cout; ++plane) {
        for (std::uint64_t step = 0, steps = map.stepsOf(plane); step < steps; ++step) {
            if (const Take take = map.takeAt({plane, step}); take.state == TakeState::Masked)
                fmt::format_to(out, "{}\t-\n", plane);
            else
                fmt::format_to(out, "{}\t{}\n", plane,
                               fmt::join(std::span(*take.tile).first(map.launch().rank()), ","));
        }
        if (text.size() > 1 << 16 || plane + 1 == map.launch().planes) {
            std::cout.write(text.data(), static_cast<std::streamsize>(text.size()));
            text.clear();
        }
    }
}

Json jsonOf(const TileMap& map)
{
    const TileLaunch& launch = map.launch();
    const auto& [missed, repeated, outOfRange, masked] = map.verdict();
    const auto firstTile = [&](const Finding<TileIndex>& finding) {
        return finding.count > 0 ? Json(std::vector(finding.first.begin(), finding.first.begin() + launch.rank()))
                                 : Json();
    };
    const auto firstPlane = [](const Finding<Turn>& finding) {
        return finding.count > 0 ? Json(finding.first.plane) : Json();
    };
    Json json{{"tiles", launch.tiles},
              {"blocks", launch.plan.own ? Json::array() : Json(launch.blocks)},
              {"grid", launch.grid},
              {"scope", takerOf(launch)},
              {"planes_per_cube", launch.planesPerCube},
              {"planes", launch.planes},
              {"masked_planes", masked.count},
              {"overruns", launch.overruns()},
              {"missed", missed.count},
              {"repeated", repeated.count},
              {"out_of_range", outOfRange.count},
              {"first_missed", firstTile(missed)},
              {"first_repeated", firstTile(repeated)},
              {"first_out_of_range", firstPlane(outOfRange)},
              {"first_masked", firstPlane(masked)},
              {"warnings", warningsOf(launch)}};
    if (const auto* trace = dynamic_cast<const TraceMap*>(&map)) {
        json["off_plan"] = trace->departures().count;
        json["first_off_plan"] = firstPlane(trace->departures());
    }
    return json;
}

Json jsonOf(const std::vector<NamedValue>& integers)
{
    Json json = Json::object();
    for (const auto& [name, value] : integers)
        json[name] = std::get<std::int64_t>(value);
    return json;
}

Json jsonOf(const FailureSearch& search)
{
    if (!search.smallest)
        return {};
    const FailingSize& size = *search.smallest;
    return {{"constants", jsonOf(size.constants)}, {"extents", jsonOf(size.extents)}, {"fault", size.fault}};
}

class MapCommand : public Command {
public:
    explicit MapCommand(Options& options) : m_spec(options, SpecOptions::Presence::Optional), m_plan(options)
    {
        options.add("CONFIG", m_configWords, "NAME=VALUE words (default: the first row)");
        options.flag("--json", m_json, "Print the summary as JSON");
        options.flag("--planes", m_listPlanes, "List each plane's tile, or - where it is masked");
        options.flag("--toml", m_toml, "Print a preset plan as a [tiling] section");
        options.add("--plane", m_plane, "Decode one plane step by step");
        options.add("--at", m_tile, "Decode the plane that holds one tile, as in 4,2");
        options.add("--wave", m_cubesPerWave, "Say how many tile rows and columns a first wave of N cubes touches");
        options.flag("--smallest", m_findSmallest, "Search for the smallest extents at which the mapping fails");
        options.flag("--trace", m_trace, "Run the kernel once and judge the tiles that it really takes");
        options.add("--device", m_device, "The device for --trace, as `kscope devices` names it");
        options.footer("Exits with 1 when a tile is missed or repeated, or a plane is out of range or off plan.");
    }

    ExitStatus run() override
    {
        checkOptions();
        const std::shared_ptr<const TileMap> map = makeMap();
        if (m_findSmallest)
            m_search = findSmallestFailure(*m_document->spec, m_config);

        if (m_listPlanes)
            printPlanes(*map);
        else if (m_toml)
            std::cout << tilingToml(map->launch().plan);
        else if (!m_plane.empty())
            printLines(decodeOf(*map, Turn{parsePlane(map->launch(), m_plane)}));
        else if (!m_tile.empty())
            printLines(decodeOf(*map, parseTile(map->launch(), m_tile)));
        else if (m_json)
            printJson(*map);
        else
            printSummary(*map);
        return isFaulty(*map) || (m_search && m_search->smallest) ? ExitStatus::AnswerIsNo : ExitStatus::Done;
    }

private:
    void checkOptions() const
    {
        if (m_spec.isGiven() && m_plan.isGiven())
            throw Error("a SPEC has its own plan; give either it or --extent and its options");
        if (!m_spec.isGiven() && (m_trace || m_findSmallest || !m_spec.request().constants.empty()))
            throw Error("--set, --trace and --smallest need a SPEC");
        const int listings = m_listPlanes + m_toml + !m_plane.empty() + !m_tile.empty();
        if (listings + (m_json || m_findSmallest || m_cubesPerWave) > 1)
            throw Error("--planes, --toml, --plane and --at each replace the summary; give only one");
    }

    std::shared_ptr<const TileMap> makeMap()
    {
        if (!m_spec.isGiven())
            return mapOf(m_plan.plan());
        m_document = m_spec.open();
        if (!m_document->spec->tiling && !statesGrid(*m_document->spec))
            throw Error(std::string(nothingToMap), {m_document->spec->file});
        m_config = chosenConfig(m_spec, *m_document, m_configWords);
        auto planned = mapOf(planOf(m_document->spec, m_config));
        if (!m_trace)
            return planned;
        RunOptions options;
        if (!m_device.empty())
            options.devices = {m_device};
        return std::make_shared<TraceMap>(std::move(planned), traceLaunch(m_document->spec, m_config, options));
    }

    void printJson(const TileMap& map) const
    {
        Json json = jsonOf(map);
        if (m_cubesPerWave)
            json["first_wave"] = footprintOf(map, 0, *m_cubesPerWave);
        if (m_search)
            json["smallest_failure"] = jsonOf(*m_search);
        std::cout << json.dump() << '\n';
    }

    void printSummary(const TileMap& map) const
    {
        if (m_document && !m_config.empty())
            printLines({{"config", configText(*m_document->spec, m_config)}});
        printLines(summaryOf(map));
        if (m_cubesPerWave)
            printLines({{"first wave", footprintText(map.launch(), footprintOf(map, 0, *m_cubesPerWave))}});
        printLines(findingsOf(map));
        printLines({{m_trace ? "trace" : "verdict", verdictText(map)}});
        if (m_search)
            printLines({{"search", describe(*m_search)}});
        for (const std::string& warning : warningsOf(map.launch()))
            printLines({{"warning", warning}});
    }

    SpecOptions m_spec;
    PlanOptions m_plan;
    std::vector<std::string> m_configWords;
    bool m_json = false;
    bool m_listPlanes = false;
    bool m_toml = false;
    std::string m_plane;
    std::string m_tile;
    std::optional<std::uint64_t> m_cubesPerWave;
    bool m_findSmallest = false;
    bool m_trace = false;
    std::string m_device;

    std::shared_ptr<const Document> m_document;
    Config m_config;
    std::optional<FailureSearch> m_search;
};

const Registration<MapCommand> registration(CommandGroup::Tiles, "map",
                                            "Show how a launch deals tiles to planes (warps)");

} // namespace
} // namespace ks::cli
