#pragma once

#include <QScrollArea>

namespace volery {

/// Gives `contents` the panel's width, and lets it scroll up and down without a frame.
inline void scrollWithin(QScrollArea& panel, QWidget* contents)
{
    panel.setWidget(contents);
    panel.setWidgetResizable(true);
    panel.setFrameShape(QFrame::NoFrame);
    panel.setFocusPolicy(Qt::NoFocus);
    panel.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

} // namespace volery
