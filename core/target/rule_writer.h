#pragma once

#include "core/target/launch_facts.h"
#include "core/target/target.h"

namespace ks {

/// Rewrites a target's rules over a spec's names.
class RuleWriter {
public:
    /// Given `names`, a copy of the spec's scope or that scope itself, long parts of a rule are defined there and go by
    /// name, so that it reads `switch_bytes % 8 == 0`. Without, they are written out.
    RuleWriter(const KernelSpec& spec, const Target& target, Scope* names = nullptr);

    /// Adds each rule that the facts suffice for and that reads a stated one.
    void addForFacts(const std::vector<Fact>& facts, std::size_t launch);
    /// Adds all that need no compile.
    void addForSpec();

    const std::vector<Constraint>& constraints() const { return m_constraints; }

private:
    /// One launch, or one of [[rules]].
    struct Subject {
        std::vector<NamedExpression> given;
        std::string label;
        std::string namePrefix;
        std::optional<SourceLocation> where;
    };

    void add(const Rule& rule, const Subject& subject);
    Expression rewrite(const Expression& expression, const Subject& subject);
    Expression meaningOf(const std::string& name, const Subject& subject);
    Expression shortened(const Expression& expression, const std::string& name);

    const KernelSpec& m_spec;
    const Target& m_target;
    Scope* m_names;
    std::vector<NamedExpression> m_defined;
    std::vector<Constraint> m_constraints;
};

/// `wanted`, or that with a number after it where the scope has it already.
std::string freeName(const Scope& scope, const std::string& wanted);

} // namespace ks
