#pragma once

#include <QWidget>

namespace volery {

/// Shows a window in front of the others and gives it the keyboard, even if it was minimised.
inline void bringToFront(QWidget& window)
{
    window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
    window.show();
    window.raise();
    window.activateWindow();
}

} // namespace volery
