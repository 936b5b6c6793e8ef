#pragma once

#include "core/run/devices.h"

#include <QAbstractTableModel>

namespace ks::gui {

/// This machine's devices and the remote ones that the user has added, each with a tick.
class DeviceListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { AddressColumn, DetailColumn };

    DeviceListModel(const std::vector<std::string>& ticked, const QStringList& remotes, QObject* parent = nullptr);

    void setLocalDevices(const DeviceSurvey& survey);
    /// Ticks the address, listing it if it is new, and gives its row. Throws Error for a malformed one.
    int add(const QString& text);
    void remove(int row);
    void setDetail(const QString& address, const QString& detail);

    QString addressAt(int row) const { return m_entries[row].address; }
    /// Whether the row is not one of the devices found on this machine.
    bool wasAdded(int row) const { return !m_entries[row].found; }
    std::vector<std::string> ticked() const;
    QStringList remotes() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Entry {
        QString address;
        QString detail;
        bool ticked = false;
        bool found = false;
    };

    /// The row of the address, which is put in at `place` if it has none.
    int rowFor(const QString& address, int place);
    void announce(int row);

    std::vector<Entry> m_entries;
};

/// "NVIDIA H100, 79.1 GiB", and "default" where it is.
QString describeDevice(const FoundDevice& device);

} // namespace ks::gui
