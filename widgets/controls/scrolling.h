#pragma once

#include <QPlainTextEdit>
#include <QScrollArea>
#include <QWheelEvent>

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

/// A control that leaves the wheel to the panel round it, so that scrolling changes no value.
template <typename Control>
class WheelIgnoring : public Control {
public:
    WheelIgnoring() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace volery
