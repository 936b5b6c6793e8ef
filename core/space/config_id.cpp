#include "core/space/config_id.h"

#include "core/base/text.h"
#include "core/space/row_text.h"
#include "core/space/selection.h"

#include <fmt/core.h>

namespace ks {

bool looksLikeId(std::string_view text)
{
    return text.starts_with("c1-") && text.size() >= 7 && text.size() <= 19 &&
           text.find_first_not_of("0123456789abcdef", 3) == std::string_view::npos;
}

std::optional<Count> findId(const Rows& rows, std::string_view id, const Progress& progress)
{
    if (!looksLikeId(id))
        throw Error(fmt::format("'{}' is not an ID, which is c1- and 16 hex digits, or at least the first four", id));
    IdMaker ids(*rows->spec());
    std::uint64_t row = 0;
    const auto isAnother = [&](const Config& config) { return !ids.idOf(config).starts_with(id) && (++row, true); };
    const Rows searched = selectRows(rows, {{0, idSearchLimit}});
    searched->visitAll(progress, isAnother);
    if (row < searched->count())
        return row;
    if (rows->count() > idSearchLimit) {
        throw Error(fmt::format("{} is not in the first {} of {} rows, which is as far as a search for an ID goes; "
                                "filter by dimensions first",
                                id, groupDigits(idSearchLimit), formatCount(rows->count())));
    }
    return std::nullopt;
}

Config parseConfigOrId(const Rows& rows, std::span<const std::string> words, const Progress& progress)
{
    if (words.size() != 1 || !words[0].starts_with("c1-"))
        return parseConfig(*rows->spec(), words);
    if (const auto row = findId(rows, words[0], progress))
        return rows->at(*row);
    throw Error(fmt::format("no row has the ID {}; give a config that is left out as NAME=VALUE words", words[0]));
}

} // namespace ks
