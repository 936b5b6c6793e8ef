#pragma once

#include "tests/support/fixtures.h"

#include <QJsonObject>
#include <QProcess>

namespace ks::test {

/// The whole lines of `kscope run --json`.
class RunLines {
public:
    explicit RunLines(const QString& output);

    const QList<QJsonObject>& all() const { return m_lines; }
    qsizetype size() const { return m_lines.size(); }
    qsizetype count(const char* key, const QJsonValue& value) const;
    /// The first line whose config has this value; empty if none has.
    QJsonObject with(const char* dimension, const QJsonValue& value) const;

private:
    QList<QJsonObject> m_lines;
};

/// `kscope run SPEC --json` with further arguments, in the background.
class BackgroundRun {
public:
    BackgroundRun(const std::filesystem::path& spec, const QStringList& arguments);

    QProcess& process() { return m_process; }
    /// False if the program ends first.
    bool waitForLines(qsizetype count);
    /// Kills its OpenCL workers, here or behind ssh or srun, while it is paused and so cannot finish first.
    void killWorkers(const ScratchHome& home) const;
    /// Waits for the end.
    ProgramResult finish();

private:
    QProcess m_process;
    QByteArray m_output;
};

} // namespace ks::test
