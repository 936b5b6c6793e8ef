#include "app/cli/spec_options.h"

#include "core/space/query.h"

#include <fmt/core.h>

namespace ks::cli {

SpecOptions::SpecOptions(Options& options, Presence presence)
{
    const std::string help = "A kernel.toml, its folder, a T1 file or a recording";
    if (presence == Presence::Required)
        options.required("SPEC", m_path, help);
    else
        options.add("SPEC", m_path, help);
    options.add("--set", m_constants, "NAME=VALUE: override a constant (repeatable)");
    options.add("--where", m_filters, "Keep the rows where this expression holds (repeatable)");
    options.add("--target", m_target, "Remove the configs that break this hardware's rules");
}

OpenRequest SpecOptions::request() const
{
    OpenRequest request{.path = m_path, .target = m_target};
    for (const std::string& setting : m_constants)
        request.constants.push_back(parseConstant(setting));
    return request;
}

std::shared_ptr<const Document> SpecOptions::open() const
{
    return openDocument(request());
}

std::vector<Expression> SpecOptions::filters(const Document& document) const
{
    std::vector<Expression> filters;
    for (const std::string& text : m_filters) {
        try {
            filters.push_back(parseFilter(text, *document.spec, document.columns));
        } catch (const Error& error) {
            throw Error(fmt::format("--where '{}': {}", text, error.cause()));
        }
    }
    return filters;
}

Rows SpecOptions::rows(const Document& document) const
{
    return filterRows(document.rows, filters(document), document.columns);
}

} // namespace ks::cli
