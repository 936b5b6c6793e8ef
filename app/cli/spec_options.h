#pragma once

#include "app/cli/options.h"
#include "core/workspace/document.h"

namespace ks::cli {

/// SPEC with --set, --where and --target, which every command that opens a space takes.
class SpecOptions {
public:
    enum class Presence { Required, Optional };

    explicit SpecOptions(Options& options, Presence presence = Presence::Required);

    bool isGiven() const { return !m_path.empty(); }
    OpenRequest request() const;
    std::shared_ptr<const Document> open() const;
    std::vector<Expression> filters(const Document& document) const;
    /// The document's rows under --where.
    Rows rows(const Document& document) const;

private:
    std::string m_path;
    std::vector<std::string> m_constants;
    std::vector<std::string> m_filters;
    std::string m_target;
};

} // namespace ks::cli
