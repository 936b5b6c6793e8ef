#include "app/gui/devices/device_dialog.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/devices/device_list_model.h"
#include "app/gui/devices/device_settings.h"
#include "core/workspace/profiler.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace ks::gui {
namespace {

QStringList whatIsMissing(const DeviceSurvey& survey)
{
    QStringList lines;
    for (const MissingBackEnd& missing : survey.missing)
        lines << DeviceDialog::tr("No %1 device: %2").arg(qs(missing.backEnd), qs(missing.why));
    return lines;
}

} // namespace

DeviceDialog::DeviceDialog(Profiler& profiler, QWidget* parent)
    : QDialog(parent), m_profiler(profiler),
      m_model(new DeviceListModel(profiler.options().devices, savedRemotes(), this)), m_list(new QTreeView),
      m_notes(plainLabel()), m_address(new QLineEdit), m_add(new QPushButton(tr("&Add"))),
      m_check(new QPushButton(tr("Chec&k"))), m_remove(new QPushButton(tr("Re&move"))),
      m_problem(new Banner(Banner::Closing::ByOwner)), m_timeout(new QDoubleSpinBox), m_cache(new QComboBox),
      m_reuse(new QComboBox), m_sweepSizes(new QCheckBox(tr("Run every one of the spec's [[si&zes]]")))
{
    setWindowTitle(tr("Devices and timing"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeDeviceGroup(), 1);
    layout->addWidget(makeMeasuringGroup());
    layout->addWidget(buttons);
    resize(620, 500);

    connect(buttons, &QDialogButtonBox::accepted, this, &DeviceDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_add, &QPushButton::clicked, this, &DeviceDialog::addTypedAddress);
    connect(m_check, &QPushButton::clicked, this, &DeviceDialog::checkCurrent);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        m_model->remove(m_list->currentIndex().row());
        enableButtons();
    });
    connect(m_address, &QLineEdit::textChanged, this, [this, buttons](const QString& text) {
        // Enter adds what is being typed, and only then closes the dialog.
        (text.isEmpty() ? buttons->button(QDialogButtonBox::Ok) : m_add)->setDefault(true);
        m_problem->hide();
        enableButtons();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &DeviceDialog::enableButtons);
    connect(&m_checking, &LatestJob::runningChanged, this, &DeviceDialog::enableButtons);
    connect(&m_checking, &LatestJob::failed, this, [this](const Error& error) {
        m_model->setDetail(m_checked, tr("No device reached"));
        m_problem->showMessage(Tone::Bad, error.what());
    });
    enableButtons();
    surveyThisMachine();
}

QWidget* DeviceDialog::makeDeviceGroup()
{
    m_list->setAccessibleName(tr("Devices"));
    m_list->setModel(m_model);
    m_list->setRootIsDecorated(false);
    m_list->setHeaderHidden(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setSectionResizeMode(DeviceListModel::AddressColumn, QHeaderView::ResizeToContents);
    m_list->header()->setMinimumSectionSize(110);
    m_notes->setWordWrap(true);
    m_notes->setForegroundRole(QPalette::PlaceholderText);
    m_address->setAccessibleName(tr("Remote device"));
    m_address->setPlaceholderText(tr("ssh:HOST or slurm:OPTIONS"));
    m_address->setToolTip(tr("Such as ssh:me@server, ssh:server#cuda:1 or slurm:-p gpu --gres=gpu:1"));
    m_check->setToolTip(tr("Connects to the highlighted machine and lists its devices"));

    auto* remote = new QHBoxLayout;
    remote->addWidget(m_address, 1);
    for (QPushButton* button : {m_add, m_check, m_remove}) {
        button->setAutoDefault(false);
        remote->addWidget(button);
    }
    auto* group = new QGroupBox(tr("&Devices: a run spreads over those ticked, or takes the default"));
    auto* layout = new QVBoxLayout(group);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_notes);
    layout->addLayout(remote);
    layout->addWidget(m_problem);
    return group;
}

QWidget* DeviceDialog::makeMeasuringGroup()
{
    const RunOptions& options = m_profiler.options();
    m_timeout->setDecimals(1);
    m_timeout->setRange(0.1, 24 * 3600);
    m_timeout->setSuffix(tr(" s"));
    m_timeout->setValue(options.timeout.count());
    m_timeout->setToolTip(tr("For a config's compile and for its launches, each"));
    m_cache->addItems({tr("Cold: flush it before each launch"), tr("Warm: keep what earlier launches left")});
    m_cache->setCurrentIndex(options.warmCache);
    m_reuse->addItems({tr("Reuse them"), tr("Reuse them, but retry those timed out or throttled"),
                       tr("Ignore them and measure afresh")});
    m_reuse->setCurrentIndex(static_cast<int>(options.reuse));
    m_sweepSizes->setChecked(options.sweepSizes);

    auto* group = new QGroupBox(tr("Measuring"));
    auto* form = new QFormLayout(group);
    form->addRow(tr("&Timeout:"), m_timeout);
    form->addRow(tr("&L2 cache:"), m_cache);
    form->addRow(tr("&Stored results:"), m_reuse);
    form->addRow(tr("Problem sizes:"), m_sweepSizes);
    return group;
}

void DeviceDialog::surveyThisMachine()
{
    m_notes->setText(tr("Looking for this machine's devices…"));
    connect(&m_survey, &LatestJob::failed, this, [this](const Error& error) { m_notes->setText(error.what()); });
    m_survey.start([](const Progress& progress) { return surveyDevices({}, progress); },
                   [this](const DeviceSurvey& survey) {
                       m_model->setLocalDevices(survey);
                       QStringList notes = whatIsMissing(survey);
                       if (!survey.whyNoDefault.empty())
                           notes << tr("There is no default: %1").arg(qs(survey.whyNoDefault));
                       m_notes->setText(notes.join('\n'));
                       enableButtons();
                   });
}

bool DeviceDialog::addTypedAddress()
{
    if (m_address->text().trimmed().isEmpty())
        return true;
    try {
        m_list->setCurrentIndex(m_model->index(m_model->add(m_address->text()), 0));
        m_address->clear();
        return true;
    } catch (const Error& error) {
        m_problem->showMessage(Tone::Bad, error.what());
        m_address->setFocus();
        return false;
    }
}

void DeviceDialog::checkCurrent()
{
    m_checked = m_model->addressAt(m_list->currentIndex().row());
    m_model->setDetail(m_checked, tr("Connecting…"));
    m_problem->hide();
    const auto listDevices = [address = m_checked.toStdString()](const Progress& progress) {
        const DeviceSurvey survey = surveyDevices(parseDeviceAddress(address), progress);
        if (survey.devices.empty())
            throw Error(whatIsMissing(survey).join('\n').toStdString());
        QStringList devices;
        for (const FoundDevice& device : survey.devices)
            devices << describeDevice(device);
        return devices.join("; ");
    };
    m_checking.start(listDevices, [this](const QString& devices) { m_model->setDetail(m_checked, devices); });
}

void DeviceDialog::enableButtons()
{
    const QModelIndex current = m_list->currentIndex();
    const bool wasAdded = current.isValid() && m_model->wasAdded(current.row());
    m_add->setEnabled(!m_address->text().trimmed().isEmpty());
    m_remove->setEnabled(wasAdded);
    m_check->setEnabled(wasAdded && !m_checking.isRunning() &&
                        m_model->remotes().contains(m_model->addressAt(current.row())));
}

void DeviceDialog::accept()
{
    if (!addTypedAddress())
        return;
    RunOptions options = m_profiler.options();
    options.devices = m_model->ticked();
    options.timeout = Seconds(m_timeout->value());
    options.warmCache = m_cache->currentIndex() == 1;
    options.reuse = static_cast<Reuse>(m_reuse->currentIndex());
    options.sweepSizes = m_sweepSizes->isChecked();
    m_profiler.setOptions(options);
    saveChoices(options, m_model->remotes());
    QDialog::accept();
}

} // namespace ks::gui
