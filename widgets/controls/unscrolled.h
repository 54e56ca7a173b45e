#pragma once

#include <QWheelEvent>

namespace volery {

/// A control that leaves the wheel to the panel round it, so that scrolling changes no value.
template <typename Control>
class Unscrolled : public Control {
public:
    Unscrolled() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace volery
