#include "widgets/film/plot_look.h"

#include "widgets/controls/theme.h"

#include <algorithm>
#include <array>

namespace volery {

PlotLook PlotLook::of(const Theme& theme, const QFont& font)
{
    return {.ground = theme.field,
            .grid = theme.line,
            .text = theme.text,
            .quietText = theme.quietText,
            .hues = theme.curves,
            .paletteShade = theme.scene.paletteShade,
            .font = font,
            .smallFont = scaledFont(font, 0.88)};
}

PlotLook PlotLook::forPaper(const QFont& font)
{
    PlotLook look = of(Theme::light(), font);
    look.grid = 0xe6e6e6;
    look.text = Qt::black;
    look.quietText = 0x555555;
    look.lineWidth = 1.4;
    look.markerSize = 4;
    look.isForPaper = true;
    return look;
}

QColor PlotLook::colourOf(const Diagram::Ink& ink) const
{
    const QColor own = ink.colour.empty() ? hues[ink.hue % hues.size()]
                                          : blend(QColor(ink.colour.c_str()), Qt::black,
                                                  ink.isFromPalette ? paletteShade : 0);
    return ink.ghost ? blend(blend(own, quietText, 0.75), ground, 0.35) : own;
}

QPen PlotLook::penOf(const Diagram::Ink& ink) const
{
    static const std::array<QList<qreal>, 4> dashes{{{}, {5, 3}, {1.5, 2.5}, {7, 3, 1.5, 3}}};
    QPen pen(colourOf(ink), lineWidth, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    const int dash
        = ink.dash + ink.ghost.value_or(0) + (ink.colour.empty() ? ink.hue / int(hues.size()) : 0);
    if (const QList<qreal>& pattern = dashes[dash % dashes.size()]; !pattern.isEmpty())
        pen.setDashPattern(pattern);
    return pen;
}

QColor PlotLook::labelColour(const Diagram& diagram, bool isRight) const
{
    const QColor plain = isForPaper ? text : quietText;
    const auto isOnIt
        = [&](const Diagram::Entry& entry) { return !entry.sign && entry.isOnRight == isRight; };
    if (!diagram.right || std::ranges::count_if(diagram.legend, isOnIt) != 1)
        return plain;
    return colourOf(std::ranges::find_if(diagram.legend, isOnIt)->ink);
}

} // namespace volery
