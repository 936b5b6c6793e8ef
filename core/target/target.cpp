#include "core/target/target.h"

#include <algorithm>
#include <cmath>

namespace ks {

std::optional<double> Target::figure(std::string_view constant) const
{
    const auto found = std::ranges::find(constants, constant, &NamedValue::name);
    return found == constants.end() ? std::nullopt : toNumber(found->value);
}

int Target::capability() const
{
    return static_cast<int>(std::lround(figure("capability").value_or(0) * 10));
}

const Rule* Target::findRule(std::string_view rule) const
{
    const auto found = std::ranges::find(rules, rule, &Rule::name);
    return found == rules.end() ? nullptr : &*found;
}

std::vector<const Rule*> Target::withCompanions(const Rule& rule) const
{
    std::vector all{&rule};
    for (std::size_t next = 0; next < all.size(); ++next) {
        for (const std::string& companion : all[next]->also) {
            if (std::ranges::count(all, companion, &Rule::name) == 0)
                all.push_back(findRule(companion));
        }
    }
    return all;
}

std::vector<std::string> Target::needsOf(const Rule& rule) const
{
    std::vector<std::string> needs;
    for (const Rule* part : withCompanions(rule)) {
        if (!part->condition)
            continue;
        for (const std::string& read : part->condition->names()) {
            const auto lookup = std::ranges::find(lookups, read, &Lookup::name);
            const std::string& need = lookup == lookups.end() ? read : lookup->input;
            if (std::ranges::count(constants, need, &NamedValue::name) + std::ranges::count(needs, need) == 0)
                needs.push_back(need);
        }
    }
    return needs;
}

} // namespace ks
