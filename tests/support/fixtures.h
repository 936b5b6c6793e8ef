#pragma once

#include "core/base/error.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>

namespace ks::test {

std::filesystem::path sourceFolder();
/// Real spaces and recordings that belong to others, kept beside the checkout. It may be absent.
std::filesystem::path casesFolder();

/// A folder that is deleted with this object.
class Scratch {
public:
    std::filesystem::path path(const std::string& name = {}) const;
    /// Writes a file, with the folders above it, and gives its path.
    std::filesystem::path write(const std::string& name, std::string_view contents) const;

private:
    QTemporaryDir m_folder;
};

/// Points the user's data, cache and config folders at a scratch folder, for this process and its children.
class ScratchHome : public Scratch {
public:
    ScratchHome();
};

/// The message of the Error that `action` throws; empty if it throws none.
QString errorOf(const std::function<void()>& action);

struct ProgramResult {
    int exitCode = 0; ///< -1 if it crashed or did not end.
    QString out;
    QString err;
};

ProgramResult runProgram(const std::filesystem::path& program, const std::vector<std::string>& arguments);
ProgramResult kscope(const std::vector<std::string>& arguments);

} // namespace ks::test

#define SKIP_WITHOUT_CASES()                                                                                           \
    if (!std::filesystem::exists(ks::test::casesFolder()))                                                             \
    QSKIP("the folder of real cases is absent")

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(wholeText.contains(part), qPrintable(QString("'%1' is not in: %2").arg(part, wholeText)));            \
    } while (false)

/// Runs the event loop until the condition holds, with patience for a loaded machine.
#define AWAIT(...) QVERIFY2(QTest::qWaitFor([&] { return static_cast<bool>(__VA_ARGS__); }, 120'000), #__VA_ARGS__)
