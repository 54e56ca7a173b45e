#pragma once

#include "widgets/scene/scene_style.h"

#include <QColor>
#include <QFont>

namespace volery {

/// The colours of the whole window.
struct Theme {
    const SceneStyle& scene;
    QColor window;
    QColor field;  ///< Behind text that can be edited, menus and plots.
    QColor raised; ///< Buttons under the pointer, and sliders' tracks.
    QColor line;
    QColor text;
    QColor quietText;
    QColor accent;
    std::vector<QColor> curves; ///< In turn, within one plot.

    static const Theme& dark();
    static const Theme& light();
};

/// Sets the application's style and font. Call it once, before any widget is made.
void installStyle();

/// Sets the application's palette and style sheet.
void applyTheme(const Theme& theme);

/// The one that was last applied.
const Theme& themeInForce();

inline QColor toQColor(Colour colour)
{
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

/// The colour that lies `share` of the way between two.
QColor blend(const QColor& from, const QColor& to, double share);
QColor faded(QColor colour, double opacity);

/// `font` at `factor` times its size.
QFont scaledFont(QFont font, double factor);
QFont strongFont(QFont font);

} // namespace volery
