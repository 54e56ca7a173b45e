#pragma once

#include "volery/geometry/vector.h"
#include "widgets/viewport/overlay_widget.h"

namespace volery {

/// The measurements of what is being drawn, beside the pointer.
class Readout : public OverlayWidget {
public:
    explicit Readout(QWidget* viewport);

    /// Without a text it hides.
    void tell(const QString& text, const Vec2& pixel, const Theme& theme);

private:
    void paintContents(QPainter& painter, const QRect& area) const override;
};

} // namespace volery
