#include "core/workspace/profiler_rows.h"

#include "core/base/text.h"
#include "core/workspace/workspace.h"

namespace ks {
namespace {

constexpr std::uint64_t mostRowsToCarry = 1'000'000;

/// Those of `rows` that another size's space has too.
Rows carriedRows(const RowSource& rows, const Document& to, const Progress& progress)
{
    if (rows.count() > mostRowsToCarry)
        throw Error("to sweep the sizes, filter by the spec's own names or select at most " +
                    countOf(mostRowsToCarry, "config"));
    std::vector<Config> configs;
    rows.visit(0, [&](const Config& config) {
        progress.throwIfCancelled();
        if (auto carried = translateConfig(*rows.spec(), config, *to.spec); carried && to.rows->contains(*carried))
            configs.push_back(std::move(*carried));
        return true;
    });
    return explicitRows(to.spec, std::move(configs));
}

} // namespace

RowChooser chooserOf(const Rows& rows, const Workspace& workspace)
{
    const bool isWholeView = rows->count() == workspace.rows()->count();
    return [rows, isWholeView, filter = workspace.filter()](const Document& document, const Progress& progress) {
        if (document.spec == rows->spec())
            return rows;
        if (!isWholeView)
            return carriedRows(*rows, document, progress);
        if (filter.empty())
            return document.rows;
        try {
            const Expression condition = parseFilter(filter, *document.spec, document.columns);
            return filterRows(document.rows, {&condition, 1}, document.columns, progress);
        } catch (const ExpressionError&) {
            return carriedRows(*rows, document, progress);
        }
    };
}

} // namespace ks
