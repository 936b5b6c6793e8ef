#include "core/space/index/narrowing.h"

#include "core/space/index/builder.h"
#include "core/space/index/planner.h"

#include <fmt/core.h>

#include <set>

namespace ks::index {
namespace {

class Narrower {
public:
    Narrower(const KernelSpec& spec, Groups groups, std::span<const Formula> formulas, const Progress& progress,
             Keep keep)
        : m_formulas(formulas), m_groups(std::move(groups)), m_conditions(spec, formulas, m_groups, keep),
          m_budget(progress)
    {}

    Narrowed run()
    {
        // Conditions within one group go first, so that those that link groups start from fewer rows.
        std::vector<Condition*> local;
        std::vector<Condition*> linking;
        for (Condition& condition : m_conditions.all()) {
            const DimensionSet& dimensions = m_conditions.dimensionsOf(condition.term);
            const auto isRead = [&](const auto& group) { return (group->dimensions() & dimensions).any(); };
            if (dimensions.any())
                (std::ranges::count_if(m_groups, isRead) == 1 ? local : linking).push_back(&condition);
            else if (!keepsAll(condition))
                return {};
        }
        if (!apply(local) || !apply(linking))
            return {};

        Narrowed result{std::move(m_groups)};
        for (const Condition& condition : m_conditions.all()) {
            if (condition.hasFaulted)
                result.suspects.push_back(m_formulas[condition.formula]);
        }
        return result;
    }

private:
    bool keepsAll(Condition& constant)
    {
        const Cell verdict = m_conditions.circuit()[constant.term].cell;
        constant.hasFaulted = verdict == faultCell;
        return m_conditions.keeps(verdict);
    }

    /// False if no row is left.
    bool apply(std::span<Condition* const> conditions)
    {
        if (conditions.empty())
            return true;
        m_conditions.updateBounds(m_groups);
        std::vector<DimensionSet> items;
        for (const auto& group : m_groups)
            items.push_back(group->dimensions());
        for (const Condition* condition : conditions)
            items.push_back(m_conditions.dimensionsOf(condition->term));

        Groups result;
        for (const std::vector<std::size_t>& set : linkedSets(items)) {
            Groups linked;
            std::vector<Condition*> applied;
            for (const std::size_t item : set) {
                if (item < m_groups.size())
                    linked.push_back(m_groups[item]);
                else
                    applied.push_back(conditions[item - m_groups.size()]);
            }
            result.push_back(applied.empty() ? linked[0] : join(std::move(linked), applied));
            if (result.back()->graph().rows() == 0)
                return false;
        }
        m_groups = std::move(result);
        return true;
    }

    std::shared_ptr<const Group> join(Groups groups, std::span<Condition* const> applied)
    {
        try {
            if (groups.size() > 1)
                groups = planOrder(std::move(groups), m_conditions, applied);
            return std::make_shared<Group>(buildGraph(groups, m_conditions, applied, m_budget));
        } catch (const TooLarge& error) {
            throw TooLarge(
                fmt::format("{}, as these tie a group of dimensions together: {}", error.cause(), names(applied)),
                m_formulas[applied[0]->formula].expression().where());
        }
    }

    std::string names(std::span<Condition* const> conditions) const
    {
        std::set<std::size_t> named;
        std::string text;
        for (const Condition* condition : conditions) {
            if (named.insert(condition->formula).second)
                text += (text.empty() ? "" : ", ") + m_formulas[condition->formula].expression().quoted();
        }
        return text;
    }

    std::span<const Formula> m_formulas;
    Groups m_groups;
    Conditions m_conditions;
    Budget m_budget;
};

} // namespace

Narrowed narrow(const KernelSpec& spec, Groups groups, std::span<const Formula> formulas, const Progress& progress,
                Keep keep)
{
    return Narrower(spec, std::move(groups), formulas, progress, keep).run();
}

std::optional<Fault> findFault(const KernelSpec& spec, const Narrowed& narrowed, const Progress& progress)
{
    for (const Formula& formula : narrowed.suspects) {
        const Narrowed faulty = narrow(spec, *narrowed.groups, std::span(&formula, 1), progress, Keep::Faults);
        if (!faulty.groups)
            continue;
        Config config(spec.dimensions.size());
        for (const auto& group : *faulty.groups)
            group->graph().pick(0, config);
        return Fault{formula, std::move(config)};
    }
    return std::nullopt;
}

std::vector<std::vector<std::size_t>> linkedSets(std::span<const DimensionSet> items)
{
    std::vector<DimensionSet> reach;
    std::vector<std::vector<std::size_t>> sets;
    for (std::size_t item = 0; item < items.size(); ++item) {
        DimensionSet dimensions = items[item];
        std::vector<std::size_t> members{item};
        for (std::size_t i = sets.size(); items[item].any() && i-- > 0;) {
            if ((reach[i] & items[item]).none())
                continue;
            dimensions |= reach[i];
            sets[i].insert(sets[i].end(), members.begin(), members.end());
            members = std::move(sets[i]);
            reach.erase(reach.begin() + static_cast<std::ptrdiff_t>(i));
            sets.erase(sets.begin() + static_cast<std::ptrdiff_t>(i));
        }
        reach.push_back(dimensions);
        sets.push_back(std::move(members));
    }
    for (std::vector<std::size_t>& set : sets)
        std::ranges::sort(set);
    return sets;
}

} // namespace ks::index
