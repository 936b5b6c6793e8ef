#pragma once

#include <QWidget>

namespace ks {
class LatestJob;
}

namespace ks::gui {

/// A job's progress with a button that cancels it. It shows only while the job takes noticeably long.
class TaskStrip : public QWidget {
    Q_OBJECT

public:
    TaskStrip(const QString& title, LatestJob& job, QWidget* parent = nullptr);
};

} // namespace ks::gui
