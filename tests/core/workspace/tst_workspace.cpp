#include "core/workspace/filter_text.h"
#include "core/workspace/latest_job.h"
#include "core/workspace/workspace.h"
#include "tests/support/fixtures.h"

#include <QSignalSpy>

#include <atomic>
#include <fstream>
#include <thread>

using namespace ks;
using namespace ks::test;

namespace {

std::string specWith(const std::string& constraint)
{
    return "[kernel]\nname = 'k'\nsource = 'k.cl'\n[constants]\nlimit = 100\n[dims.a]\nvalues = [1, 2, 3, 4]\n"
           "[dims.b]\nvalues = [10, 20]\n[constraints]\nexprs = ['" +
           constraint + "']";
}

std::uint64_t rowCount(const Workspace& workspace)
{
    return workspace.rows() && !workspace.isBusy() ? workspace.rows()->count().clamped() : UINT64_MAX;
}

std::string currentText(const Workspace& workspace)
{
    return configText(*workspace.document()->spec, *workspace.currentConfig());
}

} // namespace

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_scratch->write("k.cl", "#include \"inner.h\"\n");
        m_scratch->write("inner.h", "");
        m_workspace = std::make_unique<Workspace>();
        m_workspace->open({m_scratch->write("kernel.toml", specWith("a * b <= limit")).parent_path()});
        AWAIT(rowCount(*m_workspace) == 8);
    }

    void filtersHaveBackAndForward()
    {
        Workspace& workspace = *m_workspace;
        workspace.setFilter("a > 1");
        workspace.addFilter("b == 10");
        AWAIT(rowCount(workspace) == 3);
        QCOMPARE(currentText(workspace), "a=2 b=10");
        workspace.goBack();
        AWAIT(rowCount(workspace) == 6);
        workspace.goForward();
        QCOMPARE(workspace.filter(), "a > 1 and b == 10");
        QVERIFY(!workspace.canGoForward());
    }

    void aFaultyFilterKeepsTheRows()
    {
        const QSignalSpy failures(m_workspace.get(), &Workspace::queryFailed);
        m_workspace->setFilter("b / (a - 1) > 0");
        AWAIT(failures.size() == 1);
        QCOMPARE(rowCount(*m_workspace), 8U);
        QCOMPARE(m_workspace->appliedFilter(), "");
    }

    void aNewFilterDropsTheSelectionButASortKeepsIt()
    {
        Workspace& workspace = *m_workspace;
        workspace.setSelection(explicitRows(workspace.document()->spec, {{0, 0}}));
        workspace.setSort({"a", true});
        AWAIT(!workspace.isBusy());
        QVERIFY(workspace.chosenRows()->count() == 1);
        workspace.setFilter("a > 1");
        AWAIT(!workspace.isBusy());
        QVERIFY(workspace.chosenRows()->count() == 6);
    }

    void savingReloadsInPlaceAndAMistakeKeepsTheLastGoodState()
    {
        Workspace& workspace = *m_workspace;
        workspace.setFilter("b == 20");
        AWAIT(rowCount(workspace) == 4);
        workspace.setCurrentConfig({2, 1});
        workspace.setSelection(explicitRows(workspace.document()->spec, {{0, 1}, {2, 1}}));

        const QSignalSpy failures(&workspace, &Workspace::openFailed);
        m_scratch->write("kernel.toml", specWith("a >"));
        AWAIT(failures.size() == 1);
        QCOMPARE(rowCount(workspace), 4U);

        std::ofstream(m_scratch->path("kernel.toml")) << specWith("a > 1");
        AWAIT(rowCount(workspace) == 3);
        QCOMPARE(currentText(workspace), "a=3 b=20");
        QVERIFY(workspace.selection()->count() == 1);
    }

    void savingAHeaderReloads()
    {
        const QSignalSpy documents(m_workspace.get(), &Workspace::documentChanged);
        m_scratch->write("inner.h", "// edited");
        AWAIT(documents.size() == 1);
    }

    void aFileThatFailedToOpenOpensOnceItIsMended()
    {
        const QSignalSpy failures(m_workspace.get(), &Workspace::openFailed);
        m_workspace->open({m_scratch->write("other.toml", "[kernel")});
        AWAIT(failures.size() == 1);
        m_scratch->write("other.toml", specWith("a == 1"));
        AWAIT(rowCount(*m_workspace) == 2);
    }

    void aFileThatFailedToOpenLeavesTheOpenOneReloading()
    {
        const QSignalSpy failures(m_workspace.get(), &Workspace::openFailed);
        m_workspace->open({m_scratch->write("other.toml", "[kernel")});
        AWAIT(failures.size() == 1);
        m_scratch->write("kernel.toml", specWith("a == 1"));
        AWAIT(rowCount(*m_workspace) == 2);
    }

    void constantsAndSwitchesReshapeTheSpace()
    {
        OpenRequest request = m_workspace->request();
        request.constants = {{"limit", std::int64_t{20}}};
        m_workspace->reopen(request);
        AWAIT(rowCount(*m_workspace) == 3);
        request.switchedOff = {"a * b <= limit"};
        m_workspace->reopen(request);
        AWAIT(rowCount(*m_workspace) == 8);
    }

    void aFilterFollowsSuppliedValues()
    {
        const auto known = std::make_shared<std::atomic<std::uint32_t>>(1);
        const auto score = [known](const Config& config) {
            return config[0] < *known ? std::optional<Value>(1.0) : std::nullopt;
        };
        m_workspace->supplyColumns("test", {{.name = "score", .value = score}, {.name = "a", .value = score}});
        QCOMPARE(std::ranges::count(m_workspace->columns(), "a", &Column::name), 0);
        m_workspace->setFilter("score > 0");
        AWAIT(rowCount(*m_workspace) == 2);
        *known = 3;
        m_workspace->refreshColumns("test");
        AWAIT(rowCount(*m_workspace) == 6);
    }

    void theNewestRequestWins()
    {
        LatestJob job;
        std::vector<int> answers;
        const auto keep = [&answers](int answer) { answers.push_back(answer); };
        const auto untilCancelled = [](const Progress& progress) {
            while (!progress.stop.stop_requested())
                std::this_thread::yield();
            return 1;
        };
        job.start(untilCancelled, keep);
        job.start([](const Progress&) { return 2; }, keep);
        AWAIT(!job.isRunning());
        QVERIFY(answers == std::vector{2});
    }

    void ticksEditOnlyTheirOwnClauses()
    {
        const Dimension tm{"tm", {std::int64_t{16}, std::int64_t{32}, std::int64_t{64}}};
        const std::vector<std::uint32_t> ends{0, 2};
        QCOMPARE(withTickedValues("", tm, ends), "tm in [16, 64]");
        QCOMPARE(withTickedValues("x == ' and ' and tm > 16 && tm < y", tm, ends),
                 "x == ' and ' and tm in [16, 64] and tm < y");
        QCOMPARE(withTickedValues("tm == 16 or y > 1", tm, ends), "(tm == 16 or y > 1) and tm in [16, 64]");
        QCOMPARE(withTickedValues("tm == 16 and y > 1", tm, {}), "y > 1");
        QVERIFY(tickedValues("y > 1 and tm != 32", tm) == ends);
        QVERIFY(tickedValues("tm < y", tm).empty());
    }

private:
    std::unique_ptr<Scratch> m_scratch;
    std::unique_ptr<Workspace> m_workspace;
};

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "tst_workspace.moc"
