#pragma once

#include <QPlainTextEdit>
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

/// Every QPlainTextEdit needs this. Although its lines wrap, at some widths Qt would show and hide
/// its two scroll bars in turn for ever.
inline void scrollUpAndDownOnly(QPlainTextEdit& field)
{
    field.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

} // namespace volery
