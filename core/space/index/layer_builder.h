#pragma once

#include "core/space/index/budget.h"
#include "core/space/index/conditions.h"

namespace ks::index {

/// Each holds a node of the source layer, then the cell of each remembered term.
using States = Lists<Cell>;

/// Tries every edge of a source layer from every state, in batches, and makes the states that follow.
class LayerBuilder {
public:
    LayerBuilder(Conditions& conditions, const Layer& source, const States& states, std::span<const TermId> remembered);

    /// `term` is the condition as regrouped for this build.
    void addCheck(Condition& condition, TermId term);
    /// `toRemember` is what the next states hold. Hopeless states get no edges.
    std::pair<Layer, States> build(std::span<const TermId> toRemember, const std::vector<bool>& isHopeless,
                                   Budget& budget);

private:
    struct Trial {
        std::uint32_t state;
        Edge edge;
    };

    struct Check {
        Condition* condition;
        BatchProgram program;
    };

    void flush(BatchProgram& carry, Budget& budget);
    void apply(Check& check);
    void run(BatchProgram& program);

    Conditions& m_conditions;
    const Layer& m_source;
    const States& m_states;
    std::span<const TermId> m_remembered;
    std::vector<Check> m_checks;
    std::array<Trial, BatchProgram::batchSize> m_batch{};
    std::size_t m_batchSize = 0;
    std::uint64_t m_tried = 0;
    std::vector<Cell> m_key;
    Layer m_layer;
    ListSet<Cell> m_next;
};

} // namespace ks::index
