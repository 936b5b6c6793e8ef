#include "tests/support/run_lines.h"

#include "core/base/installation.h"
#include "tests/support/simulation.h"

#include <QJsonDocument>

#include <csignal>

namespace ks::test {
namespace {

constexpr int patienceMilliseconds = 600'000;

} // namespace

RunLines::RunLines(const QString& output)
{
    for (const QString& line : output.first(output.lastIndexOf('\n') + 1).split('\n', Qt::SkipEmptyParts))
        m_lines << QJsonDocument::fromJson(line.toUtf8()).object();
}

qsizetype RunLines::count(const char* key, const QJsonValue& value) const
{
    return std::ranges::count(m_lines, value, [key](const QJsonObject& line) { return line[key]; });
}

QJsonObject RunLines::with(const char* dimension, const QJsonValue& value) const
{
    const auto found =
        std::ranges::find(m_lines, value, [=](const QJsonObject& line) { return line["config"][dimension]; });
    return found == m_lines.end() ? QJsonObject() : *found;
}

BackgroundRun::BackgroundRun(const std::filesystem::path& spec, const QStringList& arguments)
{
    m_process.start(programPath("kscope").c_str(), QStringList{"run", spec.c_str(), "--json"} + arguments);
    m_process.waitForStarted(patienceMilliseconds);
}

bool BackgroundRun::waitForLines(qsizetype count)
{
    while ((m_output += m_process.readAllStandardOutput()).count('\n') < count) {
        if (!m_process.waitForReadyRead(patienceMilliseconds))
            return false;
    }
    return true;
}

void BackgroundRun::killWorkers(const ScratchHome& home) const
{
    const auto coordinator = static_cast<pid_t>(m_process.processId());
    if (coordinator == 0)
        return;
    kill(coordinator, SIGSTOP);
    for (const int worker : processesOf(home, "kscope-opencl"))
        kill(worker, SIGKILL);
    kill(coordinator, SIGCONT);
}

ProgramResult BackgroundRun::finish()
{
    m_process.waitForFinished(patienceMilliseconds);
    const bool ended = m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit;
    return {ended ? m_process.exitCode() : -1, m_output + m_process.readAllStandardOutput(),
            m_process.readAllStandardError()};
}

} // namespace ks::test
