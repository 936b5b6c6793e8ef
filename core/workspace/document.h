#pragma once

#include "core/space/column.h"
#include "core/space/row_source.h"

#include <set>

namespace ks {

struct RunRecord;
struct Target;

/// What to open, and the user's choices that shape its space.
struct OpenRequest {
    /// A kernel.toml, its folder, a T1 file, a recording or mapping options.
    std::filesystem::path path;
    std::vector<NamedValue> constants;
    std::string target; ///< A name or a file; empty for none.
    /// Whether configs that break the target's rules are removed, or only marked.
    bool targetRemovesRows = true;
    /// The texts of the constraints to leave out.
    std::set<std::string> switchedOff;
};

/// An opened file. Immutable: a reload or a changed request makes another.
struct Document {
    OpenRequest request;
    std::shared_ptr<const KernelSpec> spec;
    std::shared_ptr<const Target> target;       ///< Null without one.
    std::shared_ptr<const RunRecord> recording; ///< Null unless the file is a recording.
    /// The spec's constraints and the target's rules, switched off or not.
    std::vector<Constraint> constraints;
    Rows rows;
    std::vector<Column> columns;
    /// The files whose saving makes it out of date.
    std::vector<std::filesystem::path> files;

    /// Whether `rows` obeys it.
    bool isActive(const Constraint& constraint) const;
    std::vector<Constraint> activeConstraints() const;
};

/// Appends the offered columns whose names are still free, and gives those names. The user's shadow built-in ones.
std::set<std::string> addColumns(std::vector<Column>& columns, std::span<const Column> offered, const KernelSpec& spec);

/// Reads the NAME=VALUE of --set.
NamedValue parseConstant(std::string_view setting);

/// The file that a path means: for a folder, the kernel.toml in it.
std::filesystem::path specFile(const std::filesystem::path& path);

/// Never runs a kernel or a command.
std::shared_ptr<const Document> openDocument(const OpenRequest& request, const Progress& progress = {});

} // namespace ks
