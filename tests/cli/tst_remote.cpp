#include "core/base/files.h"
#include "tests/support/run_lines.h"
#include "tests/support/simulation.h"

#include <QRandomGenerator>
#include <QStandardPaths>

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

namespace {

constexpr int patienceMilliseconds = 120'000;

QString findProgram(const char* name)
{
    return QStandardPaths::findExecutable(name, {"/usr/sbin", "/usr/bin"});
}

int freeLoopbackPort()
{
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    const bool isBound = bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                         getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size) == 0;
    close(probe);
    return isBound ? ntohs(address.sin_port) : 0;
}

/// A server in the foreground that ends with this object.
class Server {
public:
    Server(const char* program, const QStringList& arguments)
    {
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
        m_process.start(findProgram(program), arguments);
    }
    ~Server()
    {
        m_process.terminate();
        m_process.waitForFinished();
    }

    bool waitUntilItSays(const char* words)
    {
        while (!(m_said += m_process.readAll()).contains(words)) {
            if (!m_process.waitForReadyRead(patienceMilliseconds))
                return false;
        }
        return true;
    }
    const char* said() const { return m_said.constData(); }

private:
    QProcess m_process;
    QByteArray m_said;
};

} // namespace

// A real sshd and a real one-node Slurm, both started here and listening on loopback only.
class RemoteTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;

    std::string at(const std::string& name) const { return m_home.path(name); }

    fs::path writeSpec() const
    {
        m_home.write("data.bin", std::string(256, '\n'));
        m_home.write("detail/step.h", "#define STEP 1\n");
        m_home.write("k.cl", R"(#include "detail/step.h"
            __kernel void k(__global const uchar* in, __global int* out) {
                int i = get_global_id(0);
                for (volatile int t = 0; t < 100000 + v; ++t) {}
                while (v == 9) *(__global volatile int*)out = 0;
                out[i + (v == 5 ? 1L << 44 : 0)] = in[i] + STEP;
            }
            __kernel void truth(__global const uchar* in, __global int* out) { out[get_global_id(0)] = 11; })");
        return m_home.write("kernel.toml", R"(
            kernel = { name = "far", entry = "k", source = "k.cl" }
            dims.v.values = [1, 2, 3, 4, 5, 6, 7, 8, 9]
            reference = { entry = "truth", grid_x = 256 }
            [bench]
            grid_x = 256
            repeats = 3
            args = [{ kind = "in_u8", len = 256, file = "data.bin" }, { kind = "out_i32", len = 256 }])");
    }

    /// One config crashes, and the workers are killed after the first; only the crash may show in the results.
    void sweepWithAKill(const QString& device) const
    {
        BackgroundRun run(writeSpec(), {"--device", device, "--fresh", "--where", "v < 9"});
        run.waitForLines(1);
        run.killWorkers(m_home);

        const ProgramResult result = run.finish();
        const RunLines lines(result.out);
        QVERIFY2(result.exitCode == 0, qPrintable(result.err));
        VERIFY_CONTAINS(result.err, "lost the worker on " + device);
        QCOMPARE(lines.count("verified", true), 7);
        QCOMPARE(lines.with("v", 5)["status"], "crashed");
        QTRY_VERIFY_WITH_TIMEOUT(processesOf(m_home, "kscope-opencl").empty(), patienceMilliseconds);
    }

    void outlastTheTimeout(const std::string& device) const
    {
        const ProgramResult result = kscope(
            {"run", writeSpec(), "--device", device, "--json", "--fresh", "--where", "v == 9", "--timeout", "3"});
        QCOMPARE(RunLines(result.out).count("status", "timed-out"), 1);
        QTRY_VERIFY_WITH_TIMEOUT(processesOf(m_home, "kscope-opencl").empty(), patienceMilliseconds);
    }

    void killTheCoordinator(const QString& device) const
    {
        BackgroundRun run(writeSpec(), {"--device", device, "--fresh"});
        QVERIFY(run.waitForLines(1));
        run.process().kill();
        run.finish();
        QTRY_VERIFY_WITH_TIMEOUT(processesOf(m_home, "kscope-opencl").empty(), patienceMilliseconds);
    }

    /// Puts an ssh first on PATH that knows this server as "far", and none of the user's own settings.
    void writeSshFiles(int port) const
    {
        for (const char* key : {"host_key", "user_key"})
            runProgram(findProgram("ssh-keygen").toStdString(), {"-q", "-t", "ed25519", "-N", "", "-f", at(key)});
        m_home.write(
            "sshd_config",
            fmt::format("ListenAddress 127.0.0.1:{}\nHostKey {}\nAuthorizedKeysFile {}\nPidFile none\n"
                        "StrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
                        "SetEnv XDG_DATA_HOME={} XDG_CACHE_HOME={} HOME={}\n",
                        port, at("host_key"), at("user_key.pub"), at("data"), at("cache"), at("")));
        m_home.write("known_hosts", "far " + readFile(at("host_key.pub"), mebibyte));
        m_home.write("ssh_config", fmt::format("HostName 127.0.0.1\nPort {}\nHostKeyAlias far\nIdentityAgent none\n"
                                               "IdentitiesOnly yes\nIdentityFile {}\nUserKnownHostsFile {}\n",
                                               port, at("user_key"), at("known_hosts")));
        const fs::path ssh = m_home.write("bin/ssh", fmt::format("#!/bin/sh\nexec {} -F {} \"$@\"\n",
                                                                 findProgram("ssh").toStdString(), at("ssh_config")));
        fs::permissions(ssh, fs::perms::owner_all);
        qputenv("PATH", at("bin").c_str() + (':' + qgetenv("PATH")));
    }

    void writeSlurmFiles() const
    {
        std::string key(128, '\0');
        std::ranges::generate(key, [] { return static_cast<char>(QRandomGenerator::system()->generate()); });
        fs::permissions(m_home.write("munge.key", key), fs::perms::owner_read);
        fs::create_directories(at("state"));
        fs::create_directories(at("spool"));
        const auto settings = m_home.write(
            "slurm.conf",
            fmt::format(
                "ClusterName=test\nSlurmUser=root\nSlurmctldHost={0}(127.0.0.1)\nSlurmctldPort={2}\nSlurmdPort={3}\n"
                "AuthType=auth/munge\nAuthInfo=socket={1}/munge.socket\n"
                "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nProctrackType=proctrack/linuxproc\n"
                "TaskPlugin=task/none\nMpiDefault=none\nStateSaveLocation={1}/state\nSlurmdSpoolDir={1}/spool\n"
                "SlurmctldPidFile={1}/slurmctld.pid\nSlurmdPidFile={1}/slurmd.pid\n"
                "SlurmdParameters=config_overrides\nSchedulerParameters=sched_interval=1\n"
                "NodeName={0} NodeAddr=127.0.0.1 CPUs=1 State=UNKNOWN\n"
                "PartitionName=main Nodes={0} Default=YES State=UP\n",
                "localhost", at(""), freeLoopbackPort(), freeLoopbackPort()));
        qputenv("SLURM_CONF", settings.c_str());
    }

    /// A network and a host name of this process's own, so that Slurm, which listens on the host's address, can only
    /// listen on loopback. Its name resolution needs an address besides 127.0.0.1.
    static bool isolate()
    {
        const std::string ip = findProgram("ip").toStdString();
        return unshare(CLONE_NEWNET | CLONE_NEWUTS) == 0 && sethostname("localhost", 9) == 0 &&
               runProgram(ip, {"link", "set", "lo", "up"}).exitCode == 0 &&
               runProgram(ip, {"address", "add", "127.0.0.2/8", "dev", "lo"}).exitCode == 0;
    }

private slots:
    void overSsh()
    {
        if (findProgram("sshd").isEmpty() || findProgram("ssh").isEmpty())
            QSKIP("openssh-server and openssh-client are not installed");
        std::error_code onlyRootNeedsIt;
        fs::create_directories("/run/sshd", onlyRootNeedsIt);
        writeSshFiles(freeLoopbackPort());
        {
            Server sshd("sshd", {"-D", "-e", "-f", at("sshd_config").c_str()});
            if (!sshd.waitUntilItSays("Server listening"))
                QSKIP(sshd.said());
            VERIFY_CONTAINS(kscope({"devices", "ssh:far"}).out, "ssh:far#opencl:0");
            sweepWithAKill("ssh:far");
            outlastTheTimeout("ssh:far#opencl:0");
            killTheCoordinator("ssh:far#opencl:0");

            qputenv("KERNELSCOPE_REMOTE_BIN", at("it's not here").c_str());
            VERIFY_CONTAINS(kscope({"run", writeSpec(), "--device", "ssh:far"}).err,
                            "kscope-opencl does not start there");
            qunsetenv("KERNELSCOPE_REMOTE_BIN");
        }
        const ProgramResult refused = kscope({"run", writeSpec(), "--device", "ssh:far"});
        QCOMPARE(refused.exitCode, 2);
        VERIFY_CONTAINS(refused.err, "Connection refused");
    }

    void throughSlurm()
    {
        if (std::ranges::any_of(std::array{"munged", "slurmctld", "slurmd", "srun", "ip"},
                                [](const char* name) { return findProgram(name).isEmpty(); }))
            QSKIP("munge, slurmctld, slurmd, slurm-client and iproute2 are not all installed");
        if (!isolate())
            QSKIP("a network namespace for Slurm needs root");
        writeSlurmFiles();
        Server munged("munged", {"--foreground", "--force", "--key-file", at("munge.key").c_str(), "--socket",
                                 at("munge.socket").c_str(), "--pid-file", at("munge.pid").c_str(), "--seed-file",
                                 at("munge.seed").c_str()});
        if (!munged.waitUntilItSays("work threads"))
            QSKIP(munged.said());
        Server controller("slurmctld", {"-D"});
        if (!controller.waitUntilItSays("Running as primary controller"))
            QSKIP(controller.said());
        Server node("slurmd", {"-D"});
        if (!node.waitUntilItSays("slurmd started"))
            QSKIP(node.said());

        sweepWithAKill("slurm:--partition=main");
        outlastTheTimeout("slurm:#opencl:0");
        killTheCoordinator("slurm:#opencl:0");
        QTRY_COMPARE_WITH_TIMEOUT(runProgram(findProgram("squeue").toStdString(), {"--noheader"}).out, "",
                                  patienceMilliseconds);

        const ProgramResult refused = kscope({"run", writeSpec(), "--device", "slurm:--partition=none"});
        QCOMPARE(refused.exitCode, 2);
        VERIFY_CONTAINS(refused.err, "partition");
    }
};

QTEST_GUILESS_MAIN(RemoteTest)
#include "tst_remote.moc"
