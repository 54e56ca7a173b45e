#pragma once

#include <QIcon>

namespace volery {

/// One of the program's line drawings, sharp at any scale and in the text colour of whichever
/// theme is in force when it is painted.
QIcon icon(const QString& name);

/// A disc of one colour.
QIcon swatch(const QColor& colour);

/// The program's own icon, in its own colours.
QIcon programIcon();

} // namespace volery
