#include "core/run/link/worker_process.h"

#include "core/base/progress.h"

#include <QProcess>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace ks {
namespace {

constexpr int pollMilliseconds = 40;
constexpr std::size_t errorTextLimit = 4096;

} // namespace

WorkerProcess::WorkerProcess(const DeviceAddress& address, std::stop_token stop)
    : m_process(std::make_unique<QProcess>()), m_stop(std::move(stop)),
      m_isRemote(address.transport != Transport::Local)
{
    // A session of its own keeps the terminal's Ctrl-C from it. srun needs SIGTERM to give its allocation back.
    m_process->setChildProcessModifier([parent = getpid(), lastSignal = m_isRemote ? SIGTERM : SIGKILL] {
        setsid();
        prctl(PR_SET_PDEATHSIG, lastSignal);
        if (getppid() != parent)
            _exit(1);
    });
    QStringList words;
    for (const std::string& word : workerCommand(address))
        words << QString::fromStdString(word);
    const QString program = words.takeFirst();
    m_process->start(program, words);
    if (!m_process->waitForStarted(-1))
        m_errorText = "cannot start " + program.toStdString() + ": " + m_process->errorString().toStdString();
}

WorkerProcess::~WorkerProcess()
{
    const auto group = static_cast<pid_t>(m_process->processId());
    if (exit())
        return;
    m_process->closeWriteChannel();
    if (m_isRemote && !m_process->waitForFinished(400)) {
        m_process->terminate();
        m_process->waitForFinished(300);
    }
    if (!exit()) {
        kill(-group, SIGKILL);
        m_process->waitForFinished(-1);
    }
}

void WorkerProcess::write(const std::string& bytes)
{
    if (!exit())
        m_process->write(bytes.data(), std::ssize(bytes));
}

std::string WorkerProcess::read(Clock::time_point deadline)
{
    while (m_process->isOpen()) {
        if (m_stop.stop_requested())
            throw Cancelled();
        if (m_process->bytesAvailable() == 0)
            m_process->waitForReadyRead(Clock::now() < deadline ? pollMilliseconds : 0);
        m_errorText += m_process->readAllStandardError().toStdString();
        m_errorText.erase(0, m_errorText.size() - std::min(m_errorText.size(), errorTextLimit));
        if (m_process->bytesAvailable() > 0 || exit() || Clock::now() >= deadline)
            return m_process->readAllStandardOutput().toStdString();
    }
    return {};
}

bool WorkerProcess::dismiss(Clock::duration patience)
{
    m_process->closeWriteChannel();
    const auto deadline = Clock::now() + patience;
    while (!exit() && Clock::now() < deadline)
        read(deadline);
    return exit().has_value();
}

std::optional<WorkerProcess::Exit> WorkerProcess::exit() const
{
    constexpr int shellSignalBase = 128;
    if (m_process->state() != QProcess::NotRunning)
        return std::nullopt;
    const int code = m_process->exitCode();
    if (m_process->exitStatus() == QProcess::CrashExit)
        return Exit{.signal = code};
    if (m_isRemote && code > shellSignalBase && code < shellSignalBase + NSIG)
        return Exit{.signal = code - shellSignalBase};
    return Exit{.code = code};
}

bool WorkerProcess::lacksWorker() const
{
    constexpr int notFound = 127;
    return m_process->error() == QProcess::FailedToStart ? !m_isRemote : exit() && exit()->code == notFound;
}

} // namespace ks
