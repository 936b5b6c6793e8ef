#pragma once

#include "core/space/row_source.h"
#include "core/spec/toml_spec.h"
#include "tests/support/random_expressions.h"

#include <algorithm>

namespace ks::test {

using Configs = std::vector<Config>;

inline Configs configsOf(const Rows& rows, const Count& first = 0, std::size_t limit = SIZE_MAX)
{
    Configs configs;
    rows->visit(first, [&](const Config& config) {
        configs.push_back(config);
        return configs.size() < limit;
    });
    return configs;
}

/// A seeded spec with every one of its configs, to check the index against by brute force.
class RandomSpace {
public:
    /// A wild one has floats, booleans, equal values and constraints that may err.
    RandomSpace(std::uint64_t seed, std::size_t mostConfigs, bool isWild) : m_isWild(isWild), m_random(seed, {})
    {
        std::vector<std::string> pool{"1", "2", "3", "4", "6", "8", "16", "0", "-1", "-3"};
        if (isWild)
            pool.insert(pool.end(), {"0.5", "2.0", "true", "4611686018427387904"});
        std::string dimensions;
        for (std::size_t raw = 1; m_names.size() < 12;) {
            const std::size_t size = 1 + m_random.below(7);
            raw *= size;
            if (raw > mostConfigs)
                break;
            m_names.push_back(fmt::format("{}{}", static_cast<char>('a' + m_random.below(26)), m_names.size()));
            dimensions +=
                fmt::format("[dims.{}]\nrole = '{}'\nvalues = [", m_names.back(), m_random.oneOf({"spec", "launch"}));
            for (std::size_t i = 0; i < size; ++i) {
                std::swap(pool[i], pool[i + m_random.below(pool.size() - i)]);
                dimensions += pool[i] + ",";
            }
            dimensions += "]\n";
        }
        text = "[kernel]\nname = 'k'\n" + dimensions + "[constraints]\nexprs = [\n";
        for (std::size_t left = 1 + m_random.below(m_names.size()); left > 0; --left)
            text += "'" + condition() + "',\n";
        spec = std::make_shared<KernelSpec>(parseTomlSpec(text += "]\n"));
        for (const Constraint& constraint : spec->constraints)
            constraints.push_back(constraint.expression);
        listAll();
    }

    std::size_t below(std::size_t bound) { return m_random.below(bound); }

    /// Over a few of the dimensions, so that some stay unlinked.
    std::string condition()
    {
        std::vector<std::string> names(2 + below(3));
        std::ranges::generate(names, [this] { return m_random.oneOf(m_names); });
        const std::size_t seed = below(SIZE_MAX);
        return RandomExpressions(seed, names).condition(static_cast<int>(below(3)), m_isWild);
    }

    struct Verdict {
        Configs notFalse;
        Configs erring; ///< Those of them for which a condition errs.
    };

    Verdict judge(const Configs& configs, std::span<const Expression> conditions) const
    {
        std::vector<Formula> formulas;
        for (const Expression& condition : conditions)
            formulas.push_back(spec->scope.bind(condition));
        Verdict verdict;
        for (const Config& config : configs) {
            const std::vector<Value> values = valuesOf(*spec, config);
            bool errs = false;
            const bool isOut = std::ranges::any_of(formulas, [&](const Formula& formula) {
                const std::optional<bool> holds = formula.holds(values);
                errs |= !holds.has_value();
                return holds == false;
            });
            if (!isOut)
                verdict.notFalse.push_back(config);
            if (!isOut && errs)
                verdict.erring.push_back(config);
        }
        return verdict;
    }

    std::string text;
    std::shared_ptr<const KernelSpec> spec;
    std::vector<Expression> constraints;
    Configs all;

private:
    void listAll()
    {
        all.resize(rawSize(*spec).clamped(), Config(m_names.size()));
        for (std::size_t row = 0; row < all.size(); ++row) {
            for (std::size_t i = m_names.size(), rest = row; i-- > 0; rest /= spec->dimensions[i].values.size())
                all[row][i] = rest % spec->dimensions[i].values.size();
        }
    }

    bool m_isWild;
    RandomExpressions m_random;
    std::vector<std::string> m_names;
};

} // namespace ks::test
