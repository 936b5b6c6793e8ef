#include "core/base/installation.h"
#include "tests/support/fixtures.h"

using namespace ks;
using namespace ks::test;

class InstalledTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const auto buildFolder = programPath("kscope").parent_path().parent_path();
        const ProgramResult installed = runProgram("cmake", {"--install", buildFolder, "--prefix", m_prefix});
        QVERIFY2(installed.exitCode == 0, qPrintable(installed.err));
    }

    void profilesAnExampleWithItsOwnHeaderAndTargets()
    {
        const ProgramResult run =
            runProgram(m_prefix / "bin/kscope", {"run", m_example, "--target", "portable", "--budget", "1", "--json"});
        QVERIFY2(run.exitCode == 0, qPrintable(run.err));
        VERIFY_CONTAINS(QString(run.out).remove(' '), R"("verified":true)");
    }

    void anotherProjectBuildsOnThePackage()
    {
        const std::string folder = m_home.path("consumer");
        const ProgramResult configured =
            runProgram("cmake", {"-S", sourceFolder() / "tests/install/consumer", "-B", folder, "-G", "Ninja",
                                 "-DCMAKE_PREFIX_PATH=" + m_prefix.string()});
        QVERIFY2(configured.exitCode == 0, qPrintable(configured.err));
        const ProgramResult built = runProgram("cmake", {"--build", folder});
        QVERIFY2(built.exitCode == 0, qPrintable(built.out));
        const QString rows = runProgram(folder + "/count_rows", {m_example / "kernel.toml"}).out;
        QVERIFY(rows.trimmed().toInt() > 0);
        QCOMPARE(rows, kscope({"count", m_example}).out);
    }

private:
    ScratchHome m_home;
    std::filesystem::path m_prefix = m_home.path("a prefix");
    std::filesystem::path m_example = m_prefix / "share/kernelscope/examples/matmul";
};

QTEST_GUILESS_MAIN(InstalledTest)
#include "tst_installed.moc"
