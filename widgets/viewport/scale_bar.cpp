#include "widgets/viewport/scale_bar.h"

#include "widgets/look/text.h"
#include "widgets/scene/round_numbers.h"

#include <QPainter>

namespace volery {

namespace {

constexpr double longestBar = 110;
constexpr int gap = 8;

} // namespace

ScaleBar::ScaleBar(QWidget* viewport)
    : Overlay(viewport)
{
}

void ScaleBar::measure(double scale, const Theme& theme)
{
    const double units = roundStep(longestBar / scale);
    const QString text = numberText(units, 3);
    const int length = qRound(units * scale);
    if (text == text_ && length == length_ && isShownIn(theme))
        return;
    text_ = text;
    length_ = length;
    showContents({length + gap + fontMetrics().horizontalAdvance(text), fontMetrics().height()},
                 theme);
}

void ScaleBar::paintContents(QPainter& painter, const QRect& area) const
{
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, text_);
    const double left = area.left() + 0.5;
    const double base = area.center().y() + 3.5;
    painter.drawPolyline(QPolygonF(
        {{left, base - 5}, {left, base}, {left + length_, base}, {left + length_, base - 5}}));
}

} // namespace volery
