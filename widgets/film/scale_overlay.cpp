#include "widgets/film/scale_overlay.h"

#include "widgets/controls/text.h"
#include "widgets/scene/camera.h"
#include "widgets/scene/round_numbers.h"

#include <QPainter>

namespace volery {

namespace {

constexpr double longestBar = 110;
constexpr int scaleGap = 8;

} // namespace

bool ScaleOverlay::measure(const Camera& camera, const QFontMetrics& metrics)
{
    const double units = roundStep(longestBar / camera.scale);
    const QString text = numberText(units, 3);
    const int length = qRound(units * camera.scale);
    if (text == text_ && length == length_)
        return false;
    text_ = text;
    length_ = length;
    fitRound({length + scaleGap + metrics.horizontalAdvance(text), metrics.height()});
    return true;
}

QPoint ScaleOverlay::placeIn(const Camera& camera) const
{
    return {margin, qRound(camera.size.y()) - size().height() - margin};
}

void ScaleOverlay::paintContents(QPainter& painter, const QRect& area) const
{
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, text_);
    const double left = area.left() + 0.5;
    const double base = area.center().y() + 3.5;
    painter.drawPolyline(QPolygonF(
        {{left, base - 5}, {left, base}, {left + length_, base}, {left + length_, base - 5}}));
}

} // namespace volery
