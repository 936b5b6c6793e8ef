#include "core/results/store_database.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>

namespace ks {
namespace fs = std::filesystem;
namespace {

constexpr int applicationId = 0x4B53434F; // "KSCO"
constexpr int formatVersion = 1;
constexpr int lockWaitMilliseconds = 120'000;

constexpr const char* tables = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kernel TEXT NOT NULL, file TEXT NOT NULL, started TEXT NOT NULL,
  reference_ms REAL, reference_low_ms REAL, reference_high_ms REAL,
  setup TEXT NOT NULL, dimensions TEXT NOT NULL, candidates TEXT NOT NULL);
CREATE TABLE measurements (
  id INTEGER PRIMARY KEY,
  key TEXT, run INTEGER, taken TEXT NOT NULL,
  status TEXT NOT NULL, median_ms REAL, low_ms REAL, high_ms REAL,
  verified INTEGER NOT NULL, throttled INTEGER NOT NULL, stopped_early INTEGER NOT NULL,
  message TEXT NOT NULL, log TEXT NOT NULL, samples BLOB NOT NULL);
CREATE INDEX measurements_by_key ON measurements (key) WHERE key IS NOT NULL;
CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  run INTEGER NOT NULL, config BLOB NOT NULL, measurement INTEGER NOT NULL, median_ms REAL,
  reused INTEGER NOT NULL, flops REAL NOT NULL, bytes REAL NOT NULL, compile_command TEXT NOT NULL,
  same_as TEXT NOT NULL,
  UNIQUE (run, config));
CREATE INDEX results_by_time ON results (run, median_ms);
)";

/// A write-ahead log needs memory that all users of the file share, which the nodes of a cluster do not have.
bool isOnLocalDisk(const fs::path& file)
{
    // ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs.
    constexpr std::array<std::uint32_t, 7> localKinds{0xEF53,     0x58465342, 0x9123683E, 0x2FC12FC1,
                                                      0xF2F52010, 0x01021994, 0x794C7630};
    struct statfs system = {};
    return statfs(file.c_str(), &system) == 0 && std::ranges::count(localKinds, std::uint32_t(system.f_type)) > 0;
}

Error notAStore(const fs::path& file)
{
    return Error("this is not a Kernelscope store, or it is damaged; it is left as it is. "
                 "Move it away, or name another with --store",
                 {file});
}

} // namespace

StoreDatabase::StoreDatabase(const fs::path& file, Store::Access access) : m_file(storePath(file))
{
    std::error_code problem;
    const auto status = fs::status(m_file, problem);
    const bool isAbsent = status.type() == fs::file_type::not_found;
    if (problem && !isAbsent)
        throw Error("cannot open the store: " + problem.message(), {m_file});
    // SQLite would take a file of one byte for an empty database.
    if (!isAbsent && (!fs::is_regular_file(status) || fs::file_size(m_file, problem) == 1))
        throw notAStore(m_file);

    try {
        if (access == Store::Access::Write) {
            fs::create_directories(m_file.parent_path(), problem);
            connect(m_file, SQLite::OPEN_CREATE);
            if (isBlank())
                createTables();
            m_usesLog = isOnLocalDisk(m_file);
            tryJournalMode(m_usesLog ? "WAL" : "DELETE");
            return;
        }
        if (isAbsent && !file.empty())
            throw Error("there is no such store", {m_file});
        if (!isAbsent)
            connect(m_file, 0);
        if (isAbsent || isBlank()) {
            connect(":memory:", 0);
            createTables();
        }
        m_database->exec("PRAGMA query_only = ON");
    } catch (const SQLite::Exception& failure) {
        throw explain(failure);
    }
}

StoreDatabase::~StoreDatabase()
{
    m_statements.clear();
    // The last user folds the log away, so that a store at rest is one file that can be read from a read-only folder.
    if (m_usesLog) {
        sqlite3_busy_timeout(m_database->getHandle(), 0);
        tryJournalMode("DELETE");
    }
}

void StoreDatabase::read(const std::function<void()>& work)
{
    transact("BEGIN", work);
}

void StoreDatabase::write(const std::function<void()>& work)
{
    // A commit to the log survives a kill at once. Waiting for the disk once a second bounds what a power cut takes.
    const auto now = std::chrono::steady_clock::now();
    const bool syncs = !m_usesLog || now - m_lastSync >= std::chrono::seconds(1);
    transact(syncs ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE" : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
             work);
    if (syncs)
        m_lastSync = now;
}

void StoreDatabase::connect(const std::string& name, int flags)
{
    m_statements.clear();
    m_database.emplace(name, SQLite::OPEN_READWRITE | flags, lockWaitMilliseconds);
}

/// Throws unless the file is blank or a store that this release can use.
bool StoreDatabase::isBlank()
{
    SQLite::Statement header(*m_database, "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                                          "FROM pragma_application_id, pragma_user_version");
    header.executeStep();
    const int application = header.getColumn(0);
    const int version = header.getColumn(1);
    if (application == 0 && version == 0 && header.getColumn(2).getInt() == 0)
        return true;
    if (application != applicationId || version < 1)
        throw notAStore(m_file);
    if (version > formatVersion)
        throw Error(fmt::format("the store has format {}, from a newer Kernelscope; this one reads format {}. "
                                "Upgrade, or name another store with --store",
                                version, formatVersion),
                    {m_file});
    return false;
}

void StoreDatabase::createTables()
{
    write([this] {
        // Another program may have come first.
        if (isBlank())
            m_database->exec(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", tables,
                                         applicationId, formatVersion));
    });
}

/// Fails while another program uses the file. The store is correct in either mode.
void StoreDatabase::tryJournalMode(const char* mode) noexcept
{
    m_database->tryExec(fmt::format("PRAGMA journal_mode = {}", mode));
}

void StoreDatabase::transact(const char* begin, const std::function<void()>& work)
{
    const auto releaseStatements = [this] {
        for (auto& [sql, statement] : m_statements)
            statement.tryReset();
    };
    try {
        m_database->exec(begin);
        work();
        releaseStatements();
        m_database->exec("COMMIT");
    } catch (const std::exception& failure) {
        releaseStatements();
        m_database->tryExec("ROLLBACK");
        if (const auto* fromSqlite = dynamic_cast<const SQLite::Exception*>(&failure))
            throw explain(*fromSqlite);
        if (const auto* error = dynamic_cast<const Error*>(&failure))
            throw Error(error->cause(), {m_file});
        throw;
    }
}

SQLite::Statement& StoreDatabase::prepared(std::string_view sql)
{
    auto found = m_statements.find(sql);
    if (found == m_statements.end())
        found = m_statements.try_emplace(std::string(sql), *m_database, std::string(sql)).first;
    found->second.tryReset();
    return found->second;
}

Error StoreDatabase::explain(const SQLite::Exception& failure) const
{
    switch (failure.getErrorCode()) {
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT: return notAStore(m_file);
    case SQLITE_FULL: return Error("the disk is full; all results stored before now are safe", {m_file});
    case SQLITE_IOERR:
        return Error("cannot use the store, as the disk is full or failing; all results stored before now are kept",
                     {m_file});
    case SQLITE_BUSY: return Error("another program keeps the store locked", {m_file});
    default: return Error(fmt::format("cannot use the store: {}", failure.what()), {m_file});
    }
}

} // namespace ks
