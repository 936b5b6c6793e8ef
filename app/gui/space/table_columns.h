#pragma once

#include "core/space/column.h"

#include <map>

namespace ks {
class Workspace;
}

namespace ks::gui {

Column dimensionColumn(const std::shared_ptr<const KernelSpec>& spec, std::size_t dimension);

/// Which of the workspace's columns the table shows, and in what order.
class TableColumns {
public:
    explicit TableColumns(const Workspace& workspace) : m_workspace(workspace) {}

    /// The ID, the dimensions, then the newest knowledge first: what runs and compiles supply, and the document's own.
    std::vector<Column> all() const;
    std::vector<Column> shown() const;
    bool isShown(const Column& column) const;
    void setShown(const std::string& name, bool shown) { m_choices[name] = shown; }

private:
    const Workspace& m_workspace;
    std::map<std::string, bool> m_choices;
};

} // namespace ks::gui
