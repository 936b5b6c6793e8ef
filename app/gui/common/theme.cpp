#include "app/gui/common/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

#include <array>

namespace ks::gui {
namespace {

struct Shades {
    QRgb window, base, alternateBase, button, line, text, mutedText, highlight;
};

constexpr Shades lightShades{0xf3f4f6, 0xffffff, 0xf7f8fa, 0xfafbfc, 0xc9ced6, 0x1c2128, 0x667080, 0x0b6bcb};
constexpr Shades darkShades{0x24282f, 0x191c21, 0x1f2329, 0x333842, 0x4a515c, 0xe4e7ec, 0x98a2b0, 0x2f74c0};

/// Fusion outlines a tick box in a darker shade of the window, which cannot be seen when that is dark.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || !isDark(option->palette))
            return;
        painter->save();
        painter->setPen(option->state.testFlag(State_Enabled) ? darkShades.mutedText : darkShades.line);
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

} // namespace

void applyTheme(Theme theme)
{
    const Shades& shades = theme == Theme::Dark ? darkShades : lightShades;
    QPalette palette{QColor(shades.button), QColor(shades.window)};
    palette.setColor(QPalette::Base, shades.base);
    palette.setColor(QPalette::AlternateBase, shades.alternateBase);
    palette.setColor(QPalette::ToolTipBase, shades.base);
    palette.setColor(QPalette::Mid, shades.line);
    palette.setColor(QPalette::PlaceholderText, shades.mutedText);
    palette.setColor(QPalette::Highlight, shades.highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, toneColor(Tone::Accent, palette));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shades.text);
        palette.setColor(QPalette::Disabled, role, blend(shades.window, shades.text, 0.45));
    }
    if (!dynamic_cast<Style*>(QApplication::style()))
        QApplication::setStyle(new Style);
    QApplication::setPalette(palette);
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

QColor toneColor(Tone tone, const QPalette& palette)
{
    constexpr std::array<QRgb, 5> onLight{0x0b6bcb, 0x00795a, 0x9a6700, 0xc2400a, lightShades.mutedText};
    constexpr std::array<QRgb, 5> onDark{0x62b0f5, 0x3cc9a0, 0xe8b339, 0xff8a5c, darkShades.mutedText};
    return (isDark(palette) ? onDark : onLight)[static_cast<std::size_t>(tone)];
}

QColor categoryColor(std::uint64_t index)
{
    // After Okabe and Ito, with grey for their black.
    constexpr std::array<QRgb, categoryColorCount> colors{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                          0x56b4e9, 0xd55e00, 0xf0e442, 0x8c8c8c};
    return colors[index % colors.size()];
}

QColor rampColor(double fraction)
{
    constexpr std::array<QRgb, 5> stops{0x3a1c63, 0x3b5a8e, 0x22908c, 0x62c763, 0xf8e530};
    const double position = (fraction > 0 ? std::min(fraction, 1.0) : 0) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return blend(stops[below], stops[below + 1], position - static_cast<double>(below));
}

QColor textColorOn(const QColor& background)
{
    return qGray(background.rgb()) > 135 ? Qt::black : Qt::white;
}

QColor blend(const QColor& under, const QColor& over, double share)
{
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(under.red(), over.red()), mix(under.green(), over.green()), mix(under.blue(), over.blue())};
}

} // namespace ks::gui
