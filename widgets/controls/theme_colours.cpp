#include "widgets/controls/theme.h"

namespace volery {

const Theme& Theme::dark()
{
    static const Theme theme{.scene = SceneStyle::dark(),
                             .window = 0x1c212b,
                             .field = 0x141922,
                             .raised = 0x333b4a,
                             .line = 0x2d3441,
                             .text = 0xdde3ec,
                             .quietText = 0x8f9aac,
                             .accent = 0x56b4e9,
                             .curves = {0x6cc4f5, 0xf2b13c, 0x2fcf9f, 0xe48fc0, 0xf0764f}};
    return theme;
}

const Theme& Theme::light()
{
    static const Theme theme{.scene = SceneStyle::light(),
                             .window = 0xf4f5f8,
                             .field = 0xffffff,
                             .raised = 0xd9dde5,
                             .line = 0xd2d7e0,
                             .text = 0x1f2530,
                             .quietText = 0x616b7c,
                             .accent = 0x0b72b8,
                             .curves = {0x0b72b8, 0xb86e00, 0x00835f, 0xb04a8b, 0xc2450e}};
    return theme;
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    return toQColor(mixed(Colour::of(from.rgb()), Colour::of(to.rgb()), share));
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(float(opacity));
    return colour;
}

QFont scaledFont(QFont font, double factor)
{
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * factor));
    else
        font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

QFont strongFont(QFont font)
{
    font.setWeight(QFont::DemiBold);
    return font;
}

} // namespace volery
