#pragma once

#include "core/run/sweep/sweep_context.h"

namespace ks {

/// Takes chosen configs to their results: from the store where it can, else through a compiler and a device.
class Pipeline {
public:
    /// Called once for each config, with null for one that no worker lived to finish.
    using Ended = std::function<void(const Config&, const Result*)>;

    Pipeline(SweepContext& context, Ended ended) : m_context(context), m_ended(std::move(ended)) {}

    void add(const Config& config);
    /// Adds the config only if the store has its result, and says whether it has.
    bool addIfStored(const Config& config);
    /// Hands out the work that has become possible.
    void dispatch();
    /// Lets what is on a device end, and drops the rest.
    void abandon();

    std::size_t underWay() const { return m_underWay; }
    /// The first config's error, as long as no config has had a job.
    const std::optional<Error>& commonError() const { return m_commonError; }

private:
    struct Entry {
        Result result;
        std::shared_ptr<Candidate> candidate;
    };
    /// Configs that one measurement serves. The first is the one on the device.
    struct Twins {
        std::vector<Entry> waiting;
        std::optional<std::size_t> measured; ///< In the ledger.
    };

    Entry resolve(const Config& config);
    bool endFromStore(Entry& entry);
    void compiled(Entry entry, const Binaries::Outcome& outcome);
    void launch(const std::string& twins);
    void measured(const std::string& twins, const std::optional<Measurement>& measurement);
    void endAsTwin(Entry entry, std::size_t original);
    std::size_t end(Entry entry);
    void giveUp(const Entry& entry);
    void noteTime(const Measurement& measurement);

    SweepContext& m_context;
    Ended m_ended;
    std::size_t m_underWay = 0;
    std::unordered_map<std::string, Twins> m_twins;
    std::unordered_map<std::string, std::size_t> m_measuredKeys;
    std::vector<std::string> m_readyToLaunch;
    std::atomic<double> m_best = 0; ///< Read by the devices' threads as they begin a config; 0 for none.
    bool m_referenceIsSeenTo = false;
    bool m_hasHadAJob = false;
    std::optional<Error> m_commonError;
};

} // namespace ks
