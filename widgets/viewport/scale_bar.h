#pragma once

#include "widgets/viewport/overlay.h"

namespace volery {

/// Shows how long a round number of the world's units is.
class ScaleBar : public Overlay {
public:
    explicit ScaleBar(QWidget* viewport);

    /// `scale` is in pixels per unit.
    void measure(double scale, const Theme& theme);

private:
    void paintContents(QPainter& painter, const QRect& area) const override;

    QString text_;
    int length_ = 0;
};

} // namespace volery
