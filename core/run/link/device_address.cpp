#include "core/run/link/device_address.h"

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/shell_word.h"

#include <QProcess>
#include <QRegularExpression>

#include <fmt/core.h>

namespace ks {
namespace {

QRegularExpressionMatch matchWhole(const char* pattern, std::string_view text)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(QString::fromUtf8(text));
}

/// Never starts with a dash, so that ssh cannot take it for an option.
QRegularExpressionMatch matchHost(std::string_view place)
{
    return matchWhole(R"(((?:\w[\w.@+-]*@)?\w[\w.-]*)(?::(\d{1,5}))?)", place);
}

bool readDevice(std::string_view text, DeviceAddress& address)
{
    const auto match = matchWhole(R"((cuda|opencl)(?::(\d{1,6}))?)", text);
    address.backEnd = match.captured(1).toStdString();
    if (match.hasCaptured(2))
        address.index = match.captured(2).toInt();
    return match.hasMatch();
}

/// The shell outlives the worker, so that a crash comes back as an exit status and differs from a lost link.
std::string remoteScript(const std::string& program)
{
    const std::string folder =
        qEnvironmentVariable("KERNELSCOPE_REMOTE_BIN", programPath(program).parent_path().c_str()).toStdString();
    return fmt::format(R"(PATH={}:"$HOME/kernelscope/bin:$PATH"; {}; exit $?)", shellWord(folder), program);
}

std::vector<std::string> sshCommand(const std::string& place, const std::string& script)
{
    std::vector<std::string> words{"ssh", "-T"};
    for (const char* option : {"BatchMode=yes", "ConnectTimeout=20", "ServerAliveInterval=10"})
        words.insert(words.end(), {"-o", option});
    const auto host = matchHost(place);
    if (host.hasCaptured(2))
        words.insert(words.end(), {"-p", host.captured(2).toStdString()});
    words.insert(words.end(), {host.captured(1).toStdString(), "sh -c " + shellWord(script)});
    return words;
}

std::vector<std::string> slurmCommand(const std::string& options, const std::string& script)
{
    std::vector<std::string> words{"srun", "--job-name=kernelscope"};
    for (const QString& option : QProcess::splitCommand(QString::fromStdString(options)))
        words.push_back(option.toStdString());
    words.insert(words.end(), {"--ntasks=1", "--unbuffered", "/bin/sh", "-c", script});
    return words;
}

} // namespace

std::string DeviceAddress::text() const
{
    std::string device = index ? fmt::format("{}:{}", backEnd, *index) : backEnd;
    if (transport == Transport::Local)
        return device;
    return (transport == Transport::Ssh ? "ssh:" : "slurm:") + place + (device.empty() ? "" : "#") + device;
}

DeviceAddress DeviceAddress::narrowed(std::string toBackEnd, std::optional<int> toIndex) const
{
    return {transport, place, std::move(toBackEnd), toIndex};
}

DeviceAddress parseDeviceAddress(std::string_view text)
{
    DeviceAddress address;
    if (text.empty() || readDevice(text, address))
        return address;

    const auto remote = matchWhole("(ssh|slurm):([^#]*)(?:#(.*))?", text);
    if (!remote.hasMatch())
        throw Error(fmt::format("'{}' is no device; write cuda:N, opencl:N, ssh:HOST or slurm:OPTIONS", text));
    address.transport = remote.captured(1) == "ssh" ? Transport::Ssh : Transport::Slurm;
    address.place = remote.captured(2).trimmed().toStdString();
    if (remote.hasCaptured(3) && !readDevice(remote.captured(3).toStdString(), address))
        throw Error(fmt::format("'{}': after # comes cuda, cuda:N, opencl or opencl:N", text));
    if (address.transport == Transport::Ssh && !matchHost(address.place).hasMatch())
        throw Error(fmt::format("'{}': write ssh:[USER@]HOST[:PORT], and other settings in ~/.ssh/config", text));
    if (address.transport == Transport::Slurm && !address.place.empty() && !address.place.starts_with('-'))
        throw Error(fmt::format("'{}': after slurm: come srun's options, as in slurm:--gres=gpu:1", text));
    if (address.transport == Transport::Slurm && !address.backEnd.empty() && !address.index)
        address.index = 0;
    return address;
}

std::vector<std::string> workerCommand(const DeviceAddress& address)
{
    const std::string program = "kscope-" + address.backEnd;
    if (address.transport == Transport::Local)
        return {programPath(program)};
    const std::string script = remoteScript(program);
    return address.transport == Transport::Ssh ? sshCommand(address.place, script)
                                               : slurmCommand(address.place, script);
}

} // namespace ks
