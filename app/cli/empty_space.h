#pragma once

#include "core/workspace/document.h"

namespace ks::cli {

/// If the space has no rows, says on standard error which constraints conflict.
void explainIfEmpty(const Document& document);

} // namespace ks::cli
