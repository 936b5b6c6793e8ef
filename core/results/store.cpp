#include "core/results/store.h"

#include "core/base/installation.h"
#include "core/results/formats/run_file.h"
#include "core/results/ranking.h"
#include "core/results/record_json.h"
#include "core/results/store_database.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <sstream>

namespace ks {
namespace {

static_assert(std::endian::native == std::endian::little, "configs and samples are stored as they lie in memory");

/// What measurementAt() reads, followed by the rest of a query.
std::string selectMeasurement(std::string_view rest)
{
    return fmt::format(
        "SELECT status, m.median_ms, low_ms, high_ms, verified, throttled, stopped_early, message, log, samples{}",
        rest);
}
constexpr int afterMeasurement = 10;

template <typename T>
std::vector<T> arrayOf(const SQLite::Column& blob)
{
    std::vector<T> values(blob.getBytes() / sizeof(T));
    if (!values.empty())
        std::memcpy(values.data(), blob.getBlob(), values.size() * sizeof(T));
    return values;
}

std::optional<Timing> timingAt(const SQLite::Statement& row, int first)
{
    if (row.isColumnNull(first))
        return std::nullopt;
    return Timing{row.getColumn(first), row.getColumn(first + 1), row.getColumn(first + 2)};
}

Measurement measurementAt(const SQLite::Statement& row)
{
    const auto status = parseStatus(row.getColumn(0).getText());
    if (!status)
        throw Error("the store holds a result with an unknown status");
    return {.status = *status,
            .timing = timingAt(row, 1),
            .samples = arrayOf<float>(row.getColumn(9)),
            .verified = row.getColumn(4).getInt() != 0,
            .throttled = row.getColumn(5).getInt() != 0,
            .stoppedEarly = row.getColumn(6).getInt() != 0,
            .message = row.getColumn(7).getString(),
            .log = row.getColumn(8).getString()};
}

std::optional<double> partOf(const std::optional<Timing>& timing, double Timing::* part)
{
    return timing ? std::optional((*timing).*part) : std::nullopt;
}

std::string asRunFile(const RunRecord& record)
{
    std::ostringstream text;
    writeRunFile(text, record);
    return std::move(text).str();
}

} // namespace

/// The steps that transactions are made of.
struct Store::State : StoreDatabase {
    using StoreDatabase::StoreDatabase;

    void requireRun(std::int64_t run)
    {
        if (!query("SELECT 1 FROM runs WHERE id = ?", run).executeStep())
            throw Error(fmt::format("there is no run {}; `kscope results` lists the runs", run));
    }

    std::int64_t insertRun(const RunRecord& record)
    {
        std::error_code unnamed;
        query("INSERT INTO runs (kernel, file, started, setup, dimensions, candidates) VALUES (?, ?, ?, '', ?, ?)",
              record.spec->name, std::filesystem::absolute(record.spec->file, unnamed).string(), record.started,
              dimensionsToJson(record.spec->dimensions), record.candidates.toString())
            .exec();
        const std::int64_t run = lastInsertedRow();
        writeSetup(run, record);
        return run;
    }

    void writeSetup(std::int64_t run, const RunRecord& record)
    {
        const auto& reference = record.referenceTiming;
        query("UPDATE runs SET setup = ?, reference_ms = ?, reference_low_ms = ?, reference_high_ms = ? WHERE id = ?",
              setupToJson(record.setup), partOf(reference, &Timing::median), partOf(reference, &Timing::low),
              partOf(reference, &Timing::high), run)
            .exec();
    }

    std::int64_t measurementRow(std::optional<std::int64_t> run, const Result& result,
                                const std::optional<std::string>& key, const std::string& taken)
    {
        const Measurement& measured = result.measurement;
        const std::string status(nameOf(measured.status));
        const auto median = partOf(measured.timing, &Timing::median);
        if (result.reused) {
            // Matched by time too, as another program may have measured the key again since it was looked up.
            auto& stored = query("SELECT id FROM measurements WHERE key = ? AND status = ? AND median_ms IS ? "
                                 "ORDER BY id DESC LIMIT 1",
                                 key, status, median);
            if (stored.executeStep())
                return stored.getColumn(0).getInt64();
        }
        query("INSERT INTO measurements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", key, run, taken, status,
              median, partOf(measured.timing, &Timing::low), partOf(measured.timing, &Timing::high), measured.verified,
              measured.throttled, measured.stoppedEarly, measured.message, measured.log, measured.samples)
            .exec();
        return lastInsertedRow();
    }

    void listResult(std::int64_t run, const Result& result, std::int64_t measurement)
    {
        const auto finite = [](double amount) { return std::isfinite(amount) ? amount : 0; };
        const auto time = rankedTiming(result) ? partOf(result.measurement.timing, &Timing::median) : std::nullopt;
        query(
            "INSERT INTO results VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (run, config) DO UPDATE "
            "SET measurement = ?3, median_ms = ?4, reused = ?5, flops = ?6, bytes = ?7, compile_command = ?8, "
            "same_as = ?9",
            run, result.config, measurement, time, result.reused, finite(result.flops), finite(result.bytes),
            result.compileCommand, result.sameAs)
            .exec();
    }

    RunRecord readRun(std::int64_t run)
    {
        requireRun(run);
        auto& header = query("SELECT kernel, file, started, setup, dimensions, reference_ms, reference_low_ms, "
                             "reference_high_ms, candidates FROM runs WHERE id = ?",
                             run);
        header.executeStep();
        RunRecord record{.id = run,
                         .started = header.getColumn(2).getString(),
                         .setup = setupFromJson(header.getColumn(3).getText()),
                         .spec = recordedSpec(header.getColumn(0).getString(), header.getColumn(1).getString(),
                                              dimensionsFromJson(header.getColumn(4).getText())),
                         .referenceTiming = timingAt(header, 5),
                         .candidates = parseCandidates(header.getColumn(8).getText())};

        auto& row = query(selectMeasurement(", config, reused, flops, bytes, compile_command, key, same_as "
                                            "FROM results r JOIN measurements m ON m.id = r.measurement "
                                            "WHERE r.id IN (SELECT id FROM results WHERE run = ?) ORDER BY r.id"),
                          run);
        while (row.executeStep()) {
            record.results.push_back({.config = arrayOf<std::uint32_t>(row.getColumn(afterMeasurement)),
                                      .measurement = measurementAt(row),
                                      .reused = row.getColumn(afterMeasurement + 1).getInt() != 0,
                                      .flops = row.getColumn(afterMeasurement + 2),
                                      .bytes = row.getColumn(afterMeasurement + 3),
                                      .compileCommand = row.getColumn(afterMeasurement + 4).getString(),
                                      .key = row.getColumn(afterMeasurement + 5).getString(),
                                      .sameAs = row.getColumn(afterMeasurement + 6).getString()});
            checkConfig(*record.spec, record.results.back().config);
        }
        return record;
    }

    std::optional<std::int64_t> equalRun(const RunRecord& record)
    {
        auto& alike = query("SELECT id FROM runs WHERE kernel = ? AND started = ? AND setup = ? AND "
                            "(SELECT count(*) FROM results WHERE run = runs.id) = ?",
                            record.spec->name, record.started, setupToJson(record.setup),
                            static_cast<std::int64_t>(record.results.size()));
        while (alike.executeStep())
            if (const std::int64_t run = alike.getColumn(0).getInt64(); asRunFile(readRun(run)) == asRunFile(record))
                return run;
        return std::nullopt;
    }
};

Store::Store(const std::filesystem::path& file, Access access) : m_state(std::make_unique<State>(file, access)) {}

Store::~Store() = default;

const std::filesystem::path& Store::file() const
{
    return m_state->file();
}

std::optional<Measurement> Store::find(const std::string& key) const
{
    std::optional<Measurement> found;
    m_state->read([&] {
        auto& row = m_state->query(selectMeasurement(" FROM measurements m WHERE key = ? ORDER BY id DESC"), key);
        if (row.executeStep())
            found = measurementAt(row);
    });
    return found;
}

std::vector<DatedMeasurement> Store::history(const std::string& key) const
{
    std::vector<DatedMeasurement> found;
    m_state->read([&] {
        auto& row = m_state->query(selectMeasurement(", taken FROM measurements m WHERE key = ?1 OR "
                                                     "(key > ?1 || '/' AND key < ?1 || '0') ORDER BY id DESC"),
                                   key.substr(0, key.find('/')));
        while (row.executeStep())
            found.push_back({row.getColumn(afterMeasurement).getString(), measurementAt(row)});
    });
    return found;
}

void Store::put(const std::string& key, const Measurement& measurement)
{
    m_state->write(
        [&] { m_state->measurementRow(std::nullopt, {.measurement = measurement}, key, currentTimestamp()); });
}

std::int64_t Store::addRun(const RunRecord& record)
{
    std::int64_t run = 0;
    m_state->write([&] { run = m_state->insertRun(record); });
    return run;
}

void Store::updateRun(const RunRecord& record)
{
    m_state->write([&] { m_state->writeSetup(record.id, record); });
}

void Store::save(std::int64_t run, std::span<const Result> results)
{
    const std::string now = currentTimestamp();
    m_state->write([&] {
        m_state->requireRun(run);
        for (const Result& result : results) {
            const auto key = result.key.empty() ? std::nullopt : std::optional(result.key);
            m_state->listResult(run, result, m_state->measurementRow(run, result, key, now));
        }
    });
}

Store::Imported Store::import(const RunRecord& record)
{
    Imported imported;
    m_state->write([&] {
        if (const auto equal = m_state->equalRun(record)) {
            imported = {.run = *equal, .isNew = false};
            return;
        }
        imported = {.run = m_state->insertRun(record), .isNew = true};
        for (const Result& result : record.results)
            m_state->listResult(imported.run, result,
                                m_state->measurementRow(imported.run, result, std::nullopt, record.started));
    });
    return imported;
}

void Store::remove(std::int64_t run)
{
    m_state->write([&] {
        m_state->requireRun(run);
        m_state->query("DELETE FROM runs WHERE id = ?", run).exec();
        m_state->query("DELETE FROM results WHERE run = ?", run).exec();
        m_state
            ->query("DELETE FROM measurements WHERE run IS NOT NULL AND run NOT IN (SELECT id FROM runs) "
                    "AND id NOT IN (SELECT measurement FROM results)")
            .exec();
    });
}

std::vector<RunSummary> Store::runs() const
{
    std::vector<RunSummary> summaries;
    m_state->read([&] {
        auto& row = m_state->query("SELECT runs.id, started, kernel, file, setup, count(run), "
                                   "count(run) - count(median_ms), min(median_ms) "
                                   "FROM runs LEFT JOIN results ON run = runs.id GROUP BY runs.id ORDER BY runs.id");
        while (row.executeStep())
            summaries.push_back(
                {.id = row.getColumn(0).getInt64(),
                 .started = row.getColumn(1).getString(),
                 .kernel = row.getColumn(2).getString(),
                 .file = row.getColumn(3).getString(),
                 .setup = setupFromJson(row.getColumn(4).getText()),
                 .results = row.getColumn(5).getUInt(),
                 .failed = row.getColumn(6).getUInt(),
                 .bestMilliseconds = row.isColumnNull(7) ? std::nullopt : std::optional(row.getColumn(7).getDouble())});
    });
    std::ranges::reverse(summaries);
    return summaries;
}

RunRecord Store::load(std::int64_t run) const
{
    RunRecord record;
    m_state->read([&] { record = m_state->readRun(run); });
    return record;
}

std::filesystem::path storePath(const std::filesystem::path& file)
{
    return file.empty() ? userDataFolder() / "results.sqlite" : std::filesystem::absolute(file);
}

std::string currentTimestamp()
{
    return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
}

} // namespace ks
