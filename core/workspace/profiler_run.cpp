#include "core/workspace/profiler_run.h"

#include <algorithm>

namespace ks {
namespace {

bool sets(std::span<const NamedValue> constants, const std::string& name)
{
    return std::ranges::count(constants, name, &NamedValue::name) > 0;
}

/// Constraints and rules may read the constants, so each size has a space of its own.
std::vector<Rows> rowsOfEachSize(const Document& document, const RowChooser& choose, const Progress& progress)
{
    std::vector<Rows> sizes;
    for (const std::vector<NamedValue>& size : document.spec->sizes) {
        OpenRequest request = document.request;
        std::erase_if(request.constants, [&](const NamedValue& constant) { return sets(size, constant.name); });
        request.constants.insert(request.constants.end(), size.begin(), size.end());
        sizes.push_back(choose(*openDocument(request, progress), progress));
    }
    return sizes;
}

} // namespace

void profileDocument(const Document& document, const RowChooser& choose, const RunOptions& options,
                     RunListener& listener, const std::stop_token& stop)
{
    const Progress progress{.stop = stop};
    try {
        std::vector<Rows> sizes = options.sweepSizes && !document.spec->sizes.empty()
                                      ? rowsOfEachSize(document, choose, progress)
                                      : std::vector{choose(document, progress)};
        const std::size_t emptySizes = std::erase_if(sizes, [](const Rows& rows) { return rows->count() == 0; });
        if (emptySizes > 0 && !sizes.empty())
            listener.warned("there is no config to run at " + std::to_string(emptySizes) + " of the sizes");
        if (sizes.empty())
            listener.warned("there is no config to run");
        else if (document.recording)
            replayRows(*document.recording, sizes.front(), options, listener, stop);
        else
            measureRows(sizes, options, listener, stop);
    } catch (const Cancelled&) {
        return;
    }
}

bool wantsSizesSwept(const Document& document)
{
    const auto& sizes = document.spec->sizes;
    const auto isSwept = [&](const NamedValue& constant) {
        return std::ranges::any_of(sizes, [&](const auto& size) { return sets(size, constant.name); });
    };
    return !sizes.empty() && std::ranges::none_of(document.request.constants, isSwept);
}

} // namespace ks
