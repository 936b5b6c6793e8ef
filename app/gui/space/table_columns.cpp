#include "app/gui/space/table_columns.h"

#include "core/workspace/workspace.h"

#include <algorithm>

namespace ks::gui {

Column dimensionColumn(const std::shared_ptr<const KernelSpec>& spec, std::size_t dimension)
{
    const Dimension& declared = spec->dimensions[dimension];
    return {.name = declared.name,
            .help = declared.name + ": " + std::string(declared.effect()),
            .value = [spec, dimension](
                         const Config& config) { return spec->dimensions[dimension].values[config[dimension]]; },
            .isText = std::holds_alternative<std::string>(declared.values.front())};
}

std::vector<Column> TableColumns::all() const
{
    const Document& document = *m_workspace.document();
    std::vector<Column> columns = m_workspace.columns();
    std::rotate(columns.begin(), columns.begin() + std::ssize(document.columns), columns.end());
    const auto isId = [&](const Column& column) { return column.name == "id" && !document.spec->scope.contains("id"); };
    auto place = std::ranges::stable_partition(columns, isId).begin();
    for (std::size_t i = 0; i < document.spec->dimensions.size(); ++i)
        place = columns.insert(place, dimensionColumn(document.spec, i)) + 1;
    return columns;
}

std::vector<Column> TableColumns::shown() const
{
    std::vector<Column> columns = all();
    std::erase_if(columns, [this](const Column& column) { return !isShown(column); });
    return columns;
}

bool TableColumns::isShown(const Column& column) const
{
    const auto choice = m_choices.find(column.name);
    return choice == m_choices.end() ? column.shownByDefault : choice->second;
}

} // namespace ks::gui
