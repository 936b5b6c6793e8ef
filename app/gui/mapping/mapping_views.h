#pragma once

#include "core/mapping/mapping_check.h"

#include <QTreeWidget>

namespace ks::gui {

/// Each rule of a target with its verdict on some options.
class RuleList : public QTreeWidget {
    Q_OBJECT

public:
    explicit RuleList(QWidget* parent = nullptr);

    void showCheck(const MappingCheck& check);
};

/// The options in which two sets differ.
class DifferenceList : public QTreeWidget {
    Q_OBJECT

public:
    explicit DifferenceList(QWidget* parent = nullptr);

    void showDifferences(const std::vector<OptionDifference>& differences, const QString& leftName);
};

} // namespace ks::gui
