#include "tests/support/fixtures.h"

#include "core/base/files.h"
#include "core/base/installation.h"

#include <QProcess>

namespace ks::test {
namespace fs = std::filesystem;

fs::path sourceFolder()
{
    return KERNELSCOPE_SOURCE_FOLDER;
}

fs::path casesFolder()
{
    return sourceFolder().parent_path() / "shared" / "cases";
}

fs::path Scratch::path(const std::string& name) const
{
    const fs::path folder = m_folder.path().toStdString();
    return name.empty() ? folder : folder / name;
}

fs::path Scratch::write(const std::string& name, std::string_view contents) const
{
    fs::path file = path(name);
    fs::create_directories(file.parent_path());
    writeFile(file, contents);
    return file;
}

ScratchHome::ScratchHome()
{
    qputenv("XDG_DATA_HOME", path("data").c_str());
    qputenv("XDG_CACHE_HOME", path("cache").c_str());
    qputenv("XDG_CONFIG_HOME", path("config").c_str());
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

ProgramResult runProgram(const fs::path& program, const std::vector<std::string>& arguments)
{
    constexpr int patienceMilliseconds = 600'000;
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    QProcess process;
    process.start(program.c_str(), words);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(patienceMilliseconds) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

ProgramResult kscope(const std::vector<std::string>& arguments)
{
    return runProgram(programPath("kscope"), arguments);
}

} // namespace ks::test
