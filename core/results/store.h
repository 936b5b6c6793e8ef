#pragma once

#include "core/results/run_record.h"

namespace ks {

/// A stored run, without its results.
struct RunSummary {
    std::int64_t id = 0;
    std::string started;
    std::string kernel;
    std::filesystem::path file; ///< The spec that was run, or the file that was imported.
    RunSetup setup;
    std::size_t results = 0;
    std::size_t failed = 0;
    std::optional<double> bestMilliseconds;
};

struct DatedMeasurement {
    std::string taken; ///< ISO 8601, UTC.
    Measurement measurement;
};

/// Every measurement ever taken, in one SQLite file that several programs may use at once.
/// An object belongs to one thread at a time. A failure throws Error and leaves the file as it was.
class Store {
public:
    enum class Access { Write, Read };

    /// An empty path means the user's own store. Write makes the file where there is none; Read never does, and
    /// takes the user's own, if absent, for empty.
    explicit Store(const std::filesystem::path& file = {}, Access access = Access::Write);
    ~Store();

    const std::filesystem::path& file() const;

    /// The newest measurement under this key.
    std::optional<Measurement> find(const std::string& key) const;
    /// All measurements under this key's part before any '/', or under that part and a suffix; newest first.
    std::vector<DatedMeasurement> history(const std::string& key) const;

    /// Keeps a measurement that belongs to no config, such as the reference kernel's.
    void put(const std::string& key, const Measurement& measurement);

    /// Adds a run with the record's set-up, spec and reference timing but no results, and gives its number.
    std::int64_t addRun(const RunRecord& record);
    /// Writes the set-up and the reference timing of run `record.id` again.
    void updateRun(const RunRecord& record);
    /// Lists the results in the run, all or none; they are on disk when this returns. A config that is listed
    /// already keeps its place, and its old measurement stays as history. A reused result points at what find() gives.
    void save(std::int64_t run, std::span<const Result> results);

    struct Imported {
        std::int64_t run = 0;
        bool isNew = false;
    };
    /// Adds a whole run, unless the store holds an equal one. find() never gives its measurements.
    Imported import(const RunRecord& record);
    /// Deletes a run and the measurements that no other run lists.
    void remove(std::int64_t run);

    /// Newest first.
    std::vector<RunSummary> runs() const;
    RunRecord load(std::int64_t run) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// `file` as an absolute path or, if it is empty, the user's own store.
std::filesystem::path storePath(const std::filesystem::path& file);

/// The present moment, as RunRecord::started holds it.
std::string currentTimestamp();

} // namespace ks
