#include "app/gui/devices/device_list_model.h"

#include "app/gui/common/qt_text.h"
#include "core/base/text.h"

namespace ks::gui {
namespace {

bool isRemote(const QString& address)
{
    return address.startsWith("ssh:") || address.startsWith("slurm:");
}

} // namespace

DeviceListModel::DeviceListModel(const std::vector<std::string>& ticked, const QStringList& remotes, QObject* parent)
    : QAbstractTableModel(parent)
{
    for (const QString& address : remotes)
        rowFor(address, rowCount());
    for (const std::string& address : ticked)
        m_entries[rowFor(qs(address), isRemote(qs(address)) ? rowCount() : 0)].ticked = true;
}

void DeviceListModel::setLocalDevices(const DeviceSurvey& survey)
{
    // "cuda" alone stands for all of a back end's devices, so only a numbered device can be missing.
    for (const Entry& entry : m_entries) {
        if (!isRemote(entry.address) && entry.address.contains(':'))
            setDetail(entry.address, tr("Not found on this machine"));
    }
    int place = 0;
    for (const FoundDevice& device : survey.devices) {
        m_entries[rowFor(qs(device.id), place++)].found = true;
        setDetail(qs(device.id), describeDevice(device));
    }
}

int DeviceListModel::add(const QString& text)
{
    const int row = rowFor(qs(parseDeviceAddress(text.trimmed().toStdString()).text()), rowCount());
    setData(index(row, AddressColumn), Qt::Checked, Qt::CheckStateRole);
    return row;
}

void DeviceListModel::remove(int row)
{
    beginRemoveRows({}, row, row);
    m_entries.erase(m_entries.begin() + row);
    endRemoveRows();
}

void DeviceListModel::setDetail(const QString& address, const QString& detail)
{
    if (const auto entry = std::ranges::find(m_entries, address, &Entry::address); entry != m_entries.end()) {
        entry->detail = detail;
        announce(static_cast<int>(entry - m_entries.begin()));
    }
}

std::vector<std::string> DeviceListModel::ticked() const
{
    std::vector<std::string> addresses;
    for (const Entry& entry : m_entries) {
        if (entry.ticked)
            addresses.push_back(entry.address.toStdString());
    }
    return addresses;
}

QStringList DeviceListModel::remotes() const
{
    QStringList addresses;
    for (const Entry& entry : m_entries) {
        if (isRemote(entry.address))
            addresses << entry.address;
    }
    return addresses;
}

int DeviceListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int DeviceListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : DetailColumn + 1;
}

Qt::ItemFlags DeviceListModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, index.column() == AddressColumn);
}

QVariant DeviceListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Entry& entry = m_entries[index.row()];
    const QString& text = index.column() == AddressColumn ? entry.address : entry.detail;
    if (role == Qt::CheckStateRole && index.column() == AddressColumn)
        return entry.ticked ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::ToolTipRole)
        return plainToolTip(text);
    return role == Qt::DisplayRole ? QVariant(text) : QVariant();
}

bool DeviceListModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || index.column() != AddressColumn)
        return false;
    m_entries[index.row()].ticked = value.toInt() == Qt::Checked;
    announce(index.row());
    return true;
}

int DeviceListModel::rowFor(const QString& address, int place)
{
    if (const auto entry = std::ranges::find(m_entries, address, &Entry::address); entry != m_entries.end())
        return static_cast<int>(entry - m_entries.begin());
    beginInsertRows({}, place, place);
    m_entries.insert(m_entries.begin() + place, {address, isRemote(address) ? tr("Not checked") : QString()});
    endInsertRows();
    return place;
}

void DeviceListModel::announce(int row)
{
    emit dataChanged(index(row, AddressColumn), index(row, DetailColumn));
}

QString describeDevice(const FoundDevice& device)
{
    QStringList parts{qs(device.info.model)};
    if (device.info.isCpu)
        parts << DeviceListModel::tr("CPU");
    else if (device.info.memoryBytes > 0)
        parts << qs(formatBytes(device.info.memoryBytes));
    if (device.isDefault)
        parts << DeviceListModel::tr("default");
    return parts.join(", ");
}

} // namespace ks::gui
