#include "core/run/sweep/binaries.h"

#include "core/base/files.h"

#include <utility>

namespace ks {
namespace {

/// Past it, binaries come from the disk cache again.
constexpr std::size_t mostBytesAtHand = 256 * mebibyte;

} // namespace

void Binaries::want(const Program& program, std::function<void(const Outcome&)> ready)
{
    const RunSetup& setup = m_crew.setup;
    CompileRequest request{.unit = program.unit, .capability = m_crew.device.capability};
    // CUDA's code depends on the capability alone, so that compile insight and runs share it.
    const std::string key =
        compileKey(request, setup.backEnd == "cuda" ? setup.compiler : setup.compiler + setup.device + setup.driver);
    if (const auto found = m_atHand.find(key); found != m_atHand.end())
        return ready(found->second);

    const auto [place, isNew] = m_wanted.try_emplace(key, Wanted{std::move(request), {}});
    if (isNew)
        m_undispatched.push_back(key);
    Wanted& wanted = place->second;
    wanted.waiting.push_back(std::move(ready));
    wanted.request.launches.insert(wanted.request.launches.end(), program.launches.begin(), program.launches.end());
}

void Binaries::dispatch()
{
    for (const std::string& key : std::exchange(m_undispatched, {})) {
        const auto work = [this, key, request = m_wanted.at(key).request](Worker& worker) -> Mailbox::Call {
            const auto outcome = std::make_shared<const CompileOutcome>(cachedCompile(worker, m_cache, key, request));
            return [this, key, outcome] { arrived(key, outcome); };
        };
        m_crew.submit(Task::Kind::Compile, work, [this, key] { arrived(key, nullptr); });
    }
}

void Binaries::forgetWaiting()
{
    m_wanted.clear();
    m_undispatched.clear();
}

void Binaries::arrived(const std::string& key, const Outcome& outcome)
{
    if (m_bytesAtHand > mostBytesAtHand) {
        m_atHand.clear();
        m_bytesAtHand = 0;
    }
    if (outcome) {
        m_atHand.emplace(key, outcome);
        m_bytesAtHand += outcome->compiled.binary.size() + outcome->compiled.log.size();
    }
    if (const auto wanted = m_wanted.extract(key)) {
        for (const auto& ready : wanted.mapped().waiting)
            ready(outcome);
    }
}

} // namespace ks
