#pragma once

#include "core/run/coordinator.h"
#include "core/workspace/document.h"

namespace ks {

/// Picks the rows to run from a document: the open one or, where sizes are swept, that of each size.
using RowChooser = std::function<Rows(const Document&, const Progress&)>;

/// Measures the chosen rows of a spec, or replays those of a recording. Blocks, as measureRows does.
void profileDocument(const Document& document, const RowChooser& choose, const RunOptions& options,
                     RunListener& listener, const std::stop_token& stop = {});

/// Whether the spec has [[sizes]] and the user has not set one of their constants by hand.
bool wantsSizesSwept(const Document& document);

} // namespace ks
