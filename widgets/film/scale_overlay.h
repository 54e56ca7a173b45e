#pragma once

#include "widgets/film/overlay.h"

namespace volery {

struct Camera;

/// Shows how long a round number of the world's units is.
class ScaleOverlay : public Overlay {
public:
    /// False if it looks as it did.
    bool measure(const Camera& camera, const QFontMetrics& metrics);

    /// In the picture's lower left corner.
    QPoint placeIn(const Camera& camera) const;

    void paintContents(QPainter& painter, const QRect& area) const override;

private:
    QString text_;
    int length_ = 0;
};

} // namespace volery
