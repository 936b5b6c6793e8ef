#include "core/space/constraint_effects.h"

#include "core/space/index/narrowing.h"

namespace ks {
namespace {

using namespace index;

/// Builds the space under some of the constraints.
class Trials {
public:
    Trials(const KernelSpec& spec, std::span<const Constraint> constraints, const Progress& progress)
        : m_spec(spec), m_progress(progress), m_free(freeGroups(spec)), m_dimensions(constraints.size())
    {
        for (std::size_t i = 0; i < constraints.size(); ++i) {
            m_formulas.push_back(spec.scope.bind(constraints[i].expression));
            for (const std::size_t dimension : m_formulas[i].variables())
                m_dimensions[i][dimension] = spec.dimensions[dimension].values.size() > 1;
        }
    }

    std::vector<std::vector<std::size_t>> linked() const { return linkedSets(m_dimensions); }
    std::size_t breadthOf(std::size_t constraint) const { return m_dimensions[constraint].count(); }

    /// The whole space under these constraints, less `omitted`.
    Narrowed under(std::span<const std::size_t> constraints, std::optional<std::size_t> omitted = {}) const
    {
        std::vector<Formula> formulas;
        for (const std::size_t constraint : constraints) {
            if (constraint != omitted)
                formulas.push_back(m_formulas[constraint]);
        }
        return narrow(m_spec, m_free, formulas, m_progress);
    }

private:
    const KernelSpec& m_spec;
    const Progress& m_progress;
    Groups m_free;
    std::vector<Formula> m_formulas;
    std::vector<DimensionSet> m_dimensions;
};

} // namespace

std::vector<ConstraintEffect> constraintEffects(const std::shared_ptr<const KernelSpec>& spec,
                                                std::span<const Constraint> constraints, const Progress& progress)
{
    const Trials trials(*spec, constraints, progress);
    const std::vector<std::vector<std::size_t>> sets = trials.linked();
    std::vector<Count> rowsUnder;
    std::vector<bool> errs; // As a set can in a space that another leaves empty.
    for (const auto& set : sets) {
        const Narrowed narrowed = trials.under(set);
        rowsUnder.push_back(narrowed.rows());
        errs.push_back(findFault(*spec, narrowed, progress).has_value());
    }

    const Count raw = rawSize(*spec);
    const bool isEmpty = std::ranges::count(rowsUnder, Count(0)) > 0;
    std::vector<ConstraintEffect> effects(constraints.size());
    double done = 0;
    for (std::size_t s = 0; s < sets.size(); ++s) {
        for (const std::size_t constraint : sets[s]) {
            progress.report(done++ / static_cast<double>(constraints.size()));
            try {
                const Narrowed without = trials.under(sets[s], constraint);
                Count removed = without.rows() - rowsUnder[s];
                bool isGuard = findFault(*spec, without, progress).has_value();
                // Sets share no dimension, so each of the others keeps its own share of these rows.
                for (std::size_t other = 0; other < sets.size(); ++other) {
                    if (other != s) {
                        removed = removed * rowsUnder[other] / raw;
                        isGuard |= errs[other];
                    }
                }
                effects[constraint] = {removed, isGuard && removed != 0, removed == 0 && !isEmpty};
            } catch (const TooLarge&) {
                effects[constraint].removed = std::nullopt;
            }
        }
    }
    return effects;
}

std::vector<std::size_t> conflictingConstraints(const std::shared_ptr<const KernelSpec>& spec,
                                                std::span<const Constraint> constraints, const Progress& progress)
{
    const Trials trials(*spec, constraints, progress);
    for (std::vector<std::size_t>& conflict : trials.linked()) {
        if (trials.under(conflict).groups)
            continue;
        // Those over many dimensions are tried first, while the narrow ones still keep the space small.
        std::vector<std::size_t> candidates = conflict;
        std::ranges::stable_sort(candidates, std::greater(), [&](std::size_t i) { return trials.breadthOf(i); });
        for (const std::size_t candidate : candidates) {
            try {
                if (!trials.under(conflict, candidate).groups)
                    std::erase(conflict, candidate);
            } catch (const TooLarge&) {
                continue; // It stays: the rest still conflict with it.
            }
        }
        return conflict;
    }
    return {};
}

std::string conflictMessage(std::span<const Constraint> constraints, std::span<const std::size_t> conflict)
{
    std::string message = "no config meets ";
    for (std::size_t i = 0; i < conflict.size(); ++i) {
        const Constraint& constraint = constraints[conflict[i]];
        message += i == 0 ? "" : i == 1 ? " together with " : i + 1 == conflict.size() ? " and " : ", ";
        message += constraint.expression.quoted() + (constraint.rule.empty() ? "" : " (" + constraint.rule + ")");
    }
    return message;
}

} // namespace ks
