#pragma once

#include "core/workspace/profiler_run.h"

namespace ks {

class Workspace;

/// For the open document, `rows`. For another size, its own rows under the same filter where `rows` are all that
/// the filter leaves and it means something there, and else the same configs.
RowChooser chooserOf(const Rows& rows, const Workspace& workspace);

} // namespace ks
