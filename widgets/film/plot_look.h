#pragma once

#include "volery/plots/diagram.h"

#include <QFont>
#include <QPen>

namespace volery {

struct Theme;

/// The colours, weights and lettering of a diagram.
struct PlotLook {
    static constexpr double futureDimming = 0.62; ///< The share of the way to `ground`.

    static PlotLook of(const Theme& theme, const QFont& font);

    /// Black on white, with labelled axes and a legend of lines.
    static PlotLook forPaper(const QFont& font);

    QColor colourOf(const Diagram::Ink& ink) const;
    QPen penOf(const Diagram::Ink& ink) const;

    /// An upright axis takes the colour of its curves where there are two axes.
    QColor labelColour(const Diagram& diagram, bool isRight) const;

    QColor ground;
    QColor grid;
    QColor text;
    QColor quietText;
    std::vector<QColor> hues;
    double paletteShade = 0;
    QFont font;
    QFont smallFont;
    double lineWidth = 1;
    double markerSize = 3.2; ///< From its middle to its tip.
    bool isForPaper = false; ///< With a frame and axis titles, and without the present values.
};

} // namespace volery
