#pragma once

#include "core/measure/expectation.h"
#include "core/measure/worker/loaded_program.h"

namespace ks {

/// What a job's outputs should be, from its `expected` data or else from its reference.
class Truth {
public:
    /// `reference` is null for a job without one. Throws Error where the truth cannot be trusted.
    Truth(const Job& job, LoadedProgram* reference);

    /// Equal for jobs with the same truth.
    static std::string keyOf(const Job& job);
    static bool needsReference(const Job& job);

    /// Whether there are outputs and it speaks for them all.
    bool isComplete() const { return m_complete; }
    std::uint64_t bytes() const;

    /// Launches the program and says how its outputs differ, if they do. Throws Overrun.
    std::optional<std::string> faultOf(LoadedProgram& program, const Tolerances& tolerances);

private:
    /// The outputs that follow a launch on one poison, by buffer.
    using Outputs = std::map<std::size_t, Expectation>;

    static Outputs collect(const Job& job, LoadedProgram* reference, std::size_t pass);
    bool holdsPoison(std::size_t index, const Job& job) const;
    void validate(std::size_t index, const Job& job) const;

    /// Any integer may be a true result. Where one equals the first poison, a second tells it from an unwritten one.
    std::vector<Outputs> m_passes;
    std::map<std::size_t, std::string> m_actual; ///< Kept, as fresh memory costs more than the comparison.
    bool m_complete = false;
};

} // namespace ks
