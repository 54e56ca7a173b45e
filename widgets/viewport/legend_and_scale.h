#pragma once

#include "widgets/film/legend_overlay.h"
#include "widgets/film/scale_overlay.h"
#include "widgets/viewport/overlay_widget.h"

namespace volery {

/// Explains the colours of the picture, and hides when there are none to explain.
class Legend : public OverlayWidget {
public:
    explicit Legend(QWidget* viewport);

    void describe(const FrameData& shown, const Camera& camera, const Theme& theme);

private:
    void paintContents(QPainter& painter, const QRect& area) const override;

    LegendOverlay overlay_;
};

class ScaleBar : public OverlayWidget {
public:
    explicit ScaleBar(QWidget* viewport);

    void measure(const Camera& camera, const Theme& theme);

private:
    void paintContents(QPainter& painter, const QRect& area) const override;

    ScaleOverlay overlay_;
};

} // namespace volery
