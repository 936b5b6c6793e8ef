#pragma once

#include <QDoubleSpinBox>

namespace ks::gui {

/// A spin box for whole numbers that may not fit an int.
class CountBox : public QDoubleSpinBox {
public:
    CountBox(const QString& name, double least, double most = 1e15)
    {
        setObjectName(name);
        setAccessibleName(name);
        setDecimals(0);
        setRange(least, most);
        setAccelerated(true);
    }

    std::uint64_t count() const { return static_cast<std::uint64_t>(value()); }
    /// Emits nothing, and leaves what the user is typing alone.
    void showCount(std::uint64_t number)
    {
        const QSignalBlocker blocker(this);
        if (number != count())
            setValue(static_cast<double>(number));
    }

    // The largest number is rarely used, and would make the box far too wide.
    QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance("0000000") + 24, QDoubleSpinBox::sizeHint().height()};
    }
    QSize minimumSizeHint() const override { return {sizeHint().width() * 2 / 3, sizeHint().height()}; }
};

} // namespace ks::gui
