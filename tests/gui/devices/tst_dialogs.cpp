#include "app/gui/devices/device_button.h"
#include "app/gui/devices/device_dialog.h"
#include "app/gui/devices/device_list_model.h"
#include "app/gui/devices/find_best_dialog.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"
#include "tests/gui/page_driving.h"
#include "tests/support/fixtures.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QRadioButton>
#include <QSettings>
#include <QSpinBox>
#include <QTreeView>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;

namespace {

struct Bench {
    Workspace workspace;
    Profiler profiler{workspace};
};

int rowOf(const QTreeView& list, const QString& address)
{
    return list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, address).value(0).row();
}

void typeAddress(DeviceDialog& dialog, const QString& address)
{
    auto* field = visibleWidget<QLineEdit>(dialog, "Remote device");
    field->clear();
    QTest::keyClicks(field, address);
    QTest::keyClick(field, Qt::Key_Return);
}

} // namespace

class DialogsTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;

private slots:
    void initTestCase()
    {
        QCoreApplication::setOrganizationName("kernelscope");
        // Stands in for ssh, so that no test reaches another machine.
        const auto ssh =
            m_home.write("bin/ssh", "#!/bin/sh\ntouch \"$0.called\"\necho 'no route to it' >&2\nexit 255\n");
        std::filesystem::permissions(ssh, std::filesystem::perms::owner_all);
        qputenv("PATH", QByteArray(m_home.path("bin").c_str()) + ':' + qgetenv("PATH"));
    }

    void init()
    {
        QSettings().clear();
        std::filesystem::remove(m_home.path("bin/ssh.called"));
    }

    void listsTicksAndRemembersDevices()
    {
        const DeviceSurvey survey = surveyDevices();
        const auto device = std::ranges::find(survey.devices, "opencl", &FoundDevice::backEnd);
        QVERIFY(device != survey.devices.end());
        {
            Bench bench;
            DeviceButton button(bench.profiler);
            button.show();
            QTest::mouseClick(&button, Qt::LeftButton);
            auto* dialog = button.findChild<DeviceDialog*>();
            auto* list = dialog->findChild<QTreeView*>();
            const QAbstractItemModelTester tester(list->model());
            AWAIT(rowOf(*list, device->id.c_str()) >= 0);
            VERIFY_CONTAINS(rowText(*list, rowOf(*list, device->id.c_str())), device->info.model.c_str());
            for (const MissingBackEnd& missing : survey.missing)
                VERIFY_CONTAINS(visibleText(*dialog), missing.why.c_str());

            clickRow(*list, rowOf(*list, device->id.c_str()));
            QTest::keyClick(list, Qt::Key_Space);
            typeAddress(*dialog, " ssh:me@gpu-box.invalid ");
            QVERIFY(dialog->isVisible());
            dialog->findChild<QDoubleSpinBox*>()->setValue(7.5);
            for (QComboBox* choice : dialog->findChildren<QComboBox*>())
                QTest::keyClick(choice, Qt::Key_End);
            QTest::keyClick(dialog->findChild<QCheckBox*>(), Qt::Key_Space);
            clickButton(*dialog, "OK");
            VERIFY_CONTAINS(button.text(), "+1 (warm, afresh, all sizes)");
        }

        Bench later;
        const DeviceButton button(later.profiler);
        const RunOptions& options = later.profiler.options();
        QCOMPARE(options.devices, (std::vector<std::string>{device->id, "ssh:me@gpu-box.invalid"}));
        QCOMPARE(options.timeout.count(), 7.5);
        QVERIFY(options.warmCache && options.sweepSizes && options.reuse == Reuse::None);
        AWAIT(button.toolTip().contains(QString(device->info.model.c_str()).toHtmlEscaped()));
        QVERIFY(!std::filesystem::exists(m_home.path("bin/ssh.called")));
    }

    void refusesAMalformedAddressAndChangesNothingOnCancel()
    {
        Bench bench;
        DeviceDialog dialog(bench.profiler);
        dialog.show();
        typeAddress(dialog, "gpu-box");
        VERIFY_CONTAINS(visibleText(dialog), "'gpu-box' is no device");
        clickButton(dialog, "OK");
        QVERIFY(dialog.isVisible());
        typeAddress(dialog, "slurm:--gres=gpu:1");
        clickButton(dialog, "Cancel");
        QVERIFY(bench.profiler.options().devices.empty());
        QVERIFY(QSettings().allKeys().isEmpty());
    }

    void checksAndRemovesARemoteDevice()
    {
        Bench bench;
        DeviceDialog dialog(bench.profiler);
        dialog.show();
        typeAddress(dialog, "ssh:gpu-box.invalid");
        clickButton(dialog, "Check");
        AWAIT(visibleText(dialog).contains("no route to it"));
        clickButton(dialog, "Remove");
        clickButton(dialog, "OK");
        QVERIFY(bench.profiler.options().devices.empty());
    }

    void saysThatARememberedDeviceIsGone()
    {
        DeviceListModel model({"cuda:3"}, {});
        model.setLocalDevices(
            {.devices = {{.id = "opencl:0", .info = {.model = "A CPU", .isCpu = true}, .isDefault = true}}});
        QCOMPARE(model.index(0, 1).data().toString(), "A CPU, CPU, default");
        QCOMPARE(model.index(1, 1).data().toString(), "Not found on this machine");
        QCOMPARE(model.ticked(), std::vector<std::string>{"cuda:3"});
    }

    void findBestYieldsOneBudgetAndRemembersIt()
    {
        FindBestDialog dialog({.warmCache = true}, 116'928);
        dialog.show();
        VERIFY_CONTAINS(visibleText(dialog), "116,928 configs");
        QTest::keyClicks(visibleWidget<QSpinBox>(dialog, "Configs"), "40");
        RunOptions options = dialog.options();
        QVERIFY(options.strategy == StrategyKind::Guided && options.warmCache && !options.timeBudget);
        QCOMPARE(options.configBudget, 40U);

        QTest::keyClick(visibleWidget<QRadioButton>(dialog, "Stop after this time:"), Qt::Key_Space);
        QTest::keyClick(visibleWidget<QSpinBox>(dialog, "Seed"), Qt::Key_Up);
        QTest::keyClick(visibleWidget<QSpinBox>(dialog, "Seed"), Qt::Key_Return);
        QCOMPARE(dialog.result(), QDialog::Accepted);
        options = FindBestDialog(options, 1).options();
        QVERIFY(!options.configBudget && options.timeBudget == Seconds(600) && options.seed == 1);
    }
};

QTEST_MAIN(DialogsTest)
#include "tst_dialogs.moc"
