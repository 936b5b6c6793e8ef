#pragma once

#include "app/gui/space/space_view.h"
#include "core/space/config.h"
#include "core/workspace/latest_job.h"

class QLabel;

namespace ks::gui {

class ConfigTable;

/// The rows grouped by spec key: one line for each compile that a sweep needs.
class SpecKeyView : public SpaceView {
    Q_OBJECT

public:
    explicit SpecKeyView(Workspace& workspace);

signals:
    /// The filter now keeps one key's rows.
    void keyOpened();

protected:
    void showRows() override;

private:
    void openKey(const Config& config);

    QLabel* m_summary;
    ConfigTable* m_table;
    LatestJob m_grouping;
    LatestJob m_selecting;
};

} // namespace ks::gui
