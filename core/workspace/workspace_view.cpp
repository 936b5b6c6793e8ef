#include "core/workspace/workspace_view.h"

namespace ks {
namespace {

/// What is left of a selection in a reloaded document, so that one can edit a kernel and profile the same configs.
Rows carrySelection(const Rows& selection, const Rows& rows, const Progress& progress)
{
    constexpr std::uint64_t mostCarried = 20'000;
    if (!selection || selection->count() > mostCarried)
        return nullptr;
    std::vector<Config> kept;
    selection->visit(0, [&](const Config& old) {
        progress.throwIfCancelled();
        if (auto config = translateConfig(*selection->spec(), old, *rows->spec()); config && rows->contains(*config))
            kept.push_back(*std::move(config));
        return true;
    });
    return kept.empty() ? nullptr : explicitRows(rows->spec(), std::move(kept));
}

} // namespace

WorkspaceView openView(const OpenRequest& request, const WorkspaceView& before, const Progress& progress)
{
    WorkspaceView view{.document = openDocument(request, progress), .query = before.query};
    try {
        view.rows = runQuery(*view.document, view.query, view.document->columns, progress);
    } catch (const Error&) {
        // The query may read supplied columns. It runs again once they are back, and reports its mistakes then.
        view.query = {};
        view.rows = view.document->rows;
    }
    if (before.current)
        view.current = translateConfig(*before.document->spec, *before.current, *view.document->spec);
    view.current = currentAmong(view.rows, view.current);
    view.selection = carrySelection(before.selection, view.rows, progress);
    return view;
}

std::optional<Config> currentAmong(const Rows& rows, const std::optional<Config>& wanted)
{
    if (wanted && rows->contains(*wanted))
        return wanted;
    return rows->count() > 0 ? std::optional(rows->at(0)) : std::nullopt;
}

Rows runQuery(const Document& document, const RowQuery& query, std::span<const Column> columns,
              const Progress& progress)
{
    std::vector<Expression> filters;
    if (query.filter.find_first_not_of(" \t") != std::string::npos)
        filters.push_back(parseFilter(query.filter, *document.spec, columns));
    return sortRows(filterRows(document.rows, filters, columns, progress), query.sort, columns, progress);
}

} // namespace ks
