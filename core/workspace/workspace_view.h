#pragma once

#include "core/space/query.h"
#include "core/workspace/document.h"

namespace ks {

struct RowQuery {
    std::string filter;
    SortKey sort;

    bool operator==(const RowQuery&) const = default;
};

/// The part of a workspace that changes together when a file opens or a query ends.
struct WorkspaceView {
    std::shared_ptr<const Document> document;
    RowQuery query;
    Rows rows;
    std::optional<Config> current;
    Rows selection;
};

// The workspace's slow steps, which run in the background.

/// Opens the request with the query, the current config and the selection of `before`, as far as they still apply.
WorkspaceView openView(const OpenRequest& request, const WorkspaceView& before, const Progress& progress);
Rows runQuery(const Document& document, const RowQuery& query, std::span<const Column> columns,
              const Progress& progress);
/// `wanted` if it is one of the rows, else the first row.
std::optional<Config> currentAmong(const Rows& rows, const std::optional<Config>& wanted);

} // namespace ks
