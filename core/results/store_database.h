#pragma once

#include "core/results/store.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <chrono>
#include <map>

namespace ks {

/// The store's SQLite file: its format, its locks, and its failures in the user's words.
class StoreDatabase {
public:
    StoreDatabase(const std::filesystem::path& file, Store::Access access);
    ~StoreDatabase();

    const std::filesystem::path& file() const { return m_file; }

    /// Each runs `work` as one transaction, and reports what SQLite throws as an Error.
    void read(const std::function<void()>& work);
    void write(const std::function<void()>& work);

    /// Only within a transaction. The statement is prepared once, and comes with `values` bound.
    SQLite::Statement& query(std::string_view sql, const auto&... values)
    {
        SQLite::Statement& statement = prepared(sql);
        [[maybe_unused]] int index = 0;
        (bind(statement, ++index, values), ...);
        return statement;
    }

    std::int64_t lastInsertedRow() const { return m_database->getLastInsertRowid(); }

private:
    static void bind(SQLite::Statement& statement, int index, const auto& value) { statement.bind(index, value); }

    template <typename T>
    static void bind(SQLite::Statement& statement, int index, const std::optional<T>& value)
    {
        value ? statement.bind(index, *value) : statement.bind(index);
    }

    template <typename T>
    static void bind(SQLite::Statement& statement, int index, const std::vector<T>& values)
    {
        // SQLite takes a null pointer for NULL, not for an empty blob.
        const void* bytes = values.empty() ? static_cast<const void*>("") : values.data();
        statement.bind(index, bytes, static_cast<int>(values.size() * sizeof(T)));
    }

    void connect(const std::string& name, int flags);
    bool isBlank();
    void createTables();
    void tryJournalMode(const char* mode) noexcept;
    void transact(const char* begin, const std::function<void()>& work);
    SQLite::Statement& prepared(std::string_view sql);
    Error explain(const SQLite::Exception& failure) const;

    std::filesystem::path m_file;
    std::optional<SQLite::Database> m_database;
    std::map<std::string, SQLite::Statement, std::less<>> m_statements;
    bool m_usesLog = false;
    std::chrono::steady_clock::time_point m_lastSync;
};

} // namespace ks
