#include "core/target/target.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

void addNamesBehind(const Target& target, const Expression& expression, std::vector<std::string>& names)
{
    for (const std::string& read : expression.names()) {
        const auto lookup = std::ranges::find(target.lookups, read, &Lookup::name);
        const std::string& name = lookup == target.lookups.end() ? read : lookup->input;
        if (std::ranges::count(names, name) > 0)
            continue;
        names.push_back(name);
        if (const auto derived = std::ranges::find(target.derived, name, &NamedExpression::name);
            derived != target.derived.end())
            addNamesBehind(target, derived->expression, names);
    }
}

} // namespace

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
    std::vector<std::string> read;
    for (const Rule* part : withCompanions(rule)) {
        if (part->condition)
            addNamesBehind(*this, *part->condition, read);
    }
    std::erase_if(read, [this](const std::string& one) {
        return std::ranges::count(constants, one, &NamedValue::name) +
                   std::ranges::count(derived, one, &NamedExpression::name) >
               0;
    });
    return read;
}

} // namespace ks
