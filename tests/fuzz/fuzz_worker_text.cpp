#include "core/base/error.h"
#include "core/measure/frames.h"
#include "core/measure/launch_checks.h"
#include "core/measure/source_text.h"

/// Feeds the same bytes to all that a worker parses: frames, a source, a compiler's log and a parameter's type.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::string text(reinterpret_cast<const char*>(data), size);
    const ks::CompileUnit unit{.files = {{"a", ks::Blob(text), {{1, 1}, {3, 0}}}, {"b", ks::Blob(text), {{2, 0}}}},
                               .macros = {{"n", "2"}},
                               .capability = text.substr(0, 6)};
    ks::separateSources(unit);
    ks::joinedSource(unit);
    ks::leadingToolkitIncludes(unit);
    ks::firstError(text, unit);
    ks::architectureFor(unit, 80);
    try {
        ks::FrameDecoder frames;
        for (const std::string& half : {text.substr(0, size / 2), text.substr(size / 2)}) {
            frames.feed(half);
            while (frames.next()) {
            }
        }
        ks::checkArguments({.arguments = {ks::Scalar{}}}, {.parameterTypes = {text}}, {});
    } catch (const ks::Error&) {
        return 0;
    }
    return 0;
}
