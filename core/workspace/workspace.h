#pragma once

#include "core/space/query.h"
#include "core/workspace/document.h"

#include <QObject>

namespace ks {

/// One open document with the filter, sort, columns and selection that every page shares.
/// Slow steps run in the background; until they succeed the last good state stays.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(QObject* parent = nullptr);
    ~Workspace() override;

    /// Opens another file, with no filter and no selection.
    void open(const OpenRequest& request);
    /// Opens the same file with other constants, target or switches, and keeps the filter and the current config.
    void reopen(const OpenRequest& request);
    /// Reads the file again, as happens by itself when it or its source is saved.
    void reload();
    const OpenRequest& request() const;
    /// Null until a file has opened.
    const std::shared_ptr<const Document>& document() const;

    /// The document's rows, filtered and sorted. Null until a file has opened.
    const Rows& rows() const;
    /// Null while they are being counted.
    const std::shared_ptr<const ValueCounts>& valueCounts() const;
    bool isBusy() const;

    const std::string& filter() const;
    /// The filter that rows() obeys: an earlier one while filter() is being applied, or has a mistake.
    const std::string& appliedFilter() const;
    void setFilter(const std::string& text);
    /// Takes the place of the current filter in the history, so that typing one filter is one step.
    void amendFilter(const std::string& text);
    /// Narrows the filter to the rows where `condition` holds too.
    void addFilter(const std::string& condition);
    bool canGoBack() const;
    bool canGoForward() const;
    void goBack();
    void goForward();

    const SortKey& sort() const;
    const SortKey& appliedSort() const;
    void setSort(const SortKey& key);

    /// The document's columns, then the supplied ones. Those that the user's names shadow are left out.
    const std::vector<Column>& columns() const;
    /// Replaces the columns of one supplier. They go with the document: supply them again on documentChanged().
    void supplyColumns(const std::string& supplier, std::vector<Column> columns);
    /// Says that a supplier's columns have new values.
    void refreshColumns(const std::string& supplier);

    /// The config that the inspector and the tile map show; the first row until the user picks one.
    const std::optional<Config>& currentConfig() const;
    void setCurrentConfig(const Config& config);
    /// Null when nothing is selected.
    const Rows& selection() const;
    void setSelection(Rows selection);
    /// What an action such as Profile applies to: the selection or, without one, all rows under the filter.
    Rows chosenRows() const;
    /// As chosenRows(), for an action that needs many: one selected row is only the config that the user looks at.
    Rows chosenSet() const;
    /// The rows that the table has on screen.
    const std::vector<Config>& visibleConfigs() const;
    void setVisibleConfigs(std::vector<Config> configs);

signals:
    void documentChanged();
    void rowsChanged();
    void valueCountsChanged();
    void filterChanged();
    void columnsChanged();
    void columnValuesChanged();
    void currentConfigChanged();
    void selectionChanged();
    void visibleConfigsChanged();
    void busyChanged(bool busy);
    void progressed(double fraction);
    void openFailed(const ks::Error& error);
    void queryFailed(const ks::Error& error);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ks
