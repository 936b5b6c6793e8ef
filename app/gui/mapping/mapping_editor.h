#pragma once

#include "core/mapping/mapping_file.h"
#include "core/target/target.h"

#include <QMainWindow>

class QLineEdit;
class QMenu;
class QPlainTextEdit;

namespace ks {
class Workspace;
}

namespace ks::gui {

class Banner;
class DifferenceList;
class OptionsForm;
class PlanView;
class RuleList;

/// A window that edits one set of mapping options, and shows their tile map, rule check and difference from another.
/// When shown untouched, it takes the options behind the workspace's document.
class MappingEditor : public QMainWindow {
    Q_OBJECT

public:
    explicit MappingEditor(Workspace& workspace, QWidget* parent = nullptr);

    /// Both take a preset's name or a file's, and show any error in the window.
    void open(const std::string& presetOrPath);
    void compareWith(const std::string& presetOrPath);
    /// Takes the workspace's current config as options, to save or copy.
    void takeCurrentConfig();

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    struct Named {
        MappingFile mapping;
        QString name;
    };

    void addCommands();
    void layOut();
    QMenu* sourceMenu(const QString& title, const QKeySequence& fileShortcut,
                      void (MappingEditor::*take)(const std::string&));
    /// Runs an action of the user's, and shows its Error if it throws one.
    void attempt(const std::function<void()>& action);
    bool mayDropEdits();
    /// Shows these options as unedited. `source` is their file, or just a name for them.
    void adopt(const MappingFile& mapping, const std::filesystem::path& source);
    void takeDocument();
    void refresh();
    void showVerdict(const MappingFile& mapping);
    SizeList extents(const MappingFile& mapping) const;
    void saveAs();
    void openAsSpace();

    Workspace& m_workspace;
    MappingFile m_saved; ///< As last opened or saved.
    std::filesystem::path m_source = "naive";
    Named m_compared{{}, "naive"};
    bool m_isUntouched = true;
    std::shared_ptr<const Target> m_defaultTarget;

    OptionsForm* m_form;
    Banner* m_verdict;
    QLineEdit* m_extents;
    PlanView* m_map;
    RuleList* m_rules;
    DifferenceList* m_differences;
    QPlainTextEdit* m_chain;
    QAction* m_takeConfig = nullptr;
    std::vector<QAction*> m_outputs; ///< Those that need options that can be read.
};

} // namespace ks::gui
