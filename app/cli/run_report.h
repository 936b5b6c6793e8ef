#pragma once

#include "core/results/run_record.h"

#include <iosfwd>

namespace ks::cli {

constexpr std::size_t defaultReportRows = 10;

/// "and 12 more", under a list that showed only the first `top` of `all`.
void printRemainder(std::ostream& out, std::size_t all, std::size_t top);

/// A run for people: what was measured and how, the first `top` of its ranking and of its failures, and the answer.
void printRunReport(std::ostream& out, const RunRecord& record, std::size_t top = defaultReportRows,
                    const std::optional<Config>& pinned = {});

} // namespace ks::cli
