#pragma once

#include "core/run/compile/cached_compile.h"
#include "core/run/sweep/crew.h"

#include <unordered_map>

namespace ks {

/// Has a crew compile what candidates need, once for equal compiler input.
class Binaries {
public:
    /// Null where the compiler's worker was lost again and again.
    using Outcome = std::shared_ptr<const CompileOutcome>;

    Binaries(Crew& crew, CompileCache& cache) : m_crew(crew), m_cache(cache) {}

    /// Calls `ready` at once if the program's code is at hand, and else some time after dispatch().
    void want(const Program& program, std::function<void(const Outcome&)> ready);
    /// Hands out what want() has gathered.
    void dispatch();
    bool isBusy() const { return !m_wanted.empty(); }
    /// Calls nobody back who is still waiting.
    void forgetWaiting();

private:
    struct Wanted {
        CompileRequest request;
        std::vector<std::function<void(const Outcome&)>> waiting;
    };

    void arrived(const std::string& key, const Outcome& outcome);

    Crew& m_crew;
    CompileCache& m_cache;
    std::unordered_map<std::string, Wanted> m_wanted;
    std::vector<std::string> m_undispatched;
    std::unordered_map<std::string, Outcome> m_atHand;
    std::size_t m_bytesAtHand = 0;
};

} // namespace ks
