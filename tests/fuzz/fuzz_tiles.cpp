#include "core/tile/decode.h"
#include "core/tile/loads.h"
#include "core/tile/trace_map.h"

namespace {

void attempt(const auto& action)
{
    try {
        action();
    } catch (const ks::Error&) {
        return;
    }
}

} // namespace

// The input serves as loads, as the sizes of a plan, and as a kernel's trace.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace ks;
    const std::string text(data, data + size);
    const std::vector<std::string> words = splitAt(text, ' ');
    attempt([&] { coverOf(parseLoads(words, "")); });
    attempt([&] { describe(contractionOf(parseLoads(words, "m=2"))); });
    attempt([&] {
        TilePlan plan{.order = static_cast<BlockOrder>(size % 3), .width = size % 7};
        const TileSpace extents = parseLoads(words, "").operands.front().space;
        const TileSpace blocks = TileSpace::parse(words.back());
        for (const std::string& axis : extents.names())
            plan.axes.push_back({axis, extents.extent(axis), 2, blocks.contains(axis) ? blocks.extent(axis) : 1});
        const auto map = mapOf(plan);
        findingsOf(*map);
        decodeOf(*map, Turn{map->launch().planes - 1});
        decodeOf(*map, parseTile(map->launch(), words[words.size() / 2]));
    });
    attempt([&] {
        static const auto planned = mapOf({.axes = {{"M", 3}, {"N", 2}}});
        std::string bytes = text;
        bytes.resize(traceBytes(planned->launch()));
        const TraceMap trace(planned, bytes);
        findingsOf(trace);
        decodeOf(trace, Turn{1});
    });
    return 0;
}
