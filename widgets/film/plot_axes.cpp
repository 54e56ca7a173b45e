#include "widgets/film/plot_axes.h"

#include <QPainter>

namespace volery {

namespace {

constexpr double tickLength = 4;

QString titleOf(const Diagram::Axis& axis)
{
    return QString::fromStdString(axis.unit.empty() ? axis.label
                                                    : axis.label + " (" + axis.unit + ")");
}

} // namespace

AxisPainter::AxisPainter(QPainter& painter, const Diagram& diagram, const PlotLook& look)
    : painter_(painter)
    , diagram_(diagram)
    , look_(look)
    , numbers_(look.smallFont)
    , titleHeight_(look.isForPaper ? QFontMetricsF(look.font).height() + gap : 0)
{
}

QRectF AxisPainter::frameIn(const QRectF& cell) const
{
    return cell.adjusted(widthOf(diagram_.left), gap,
                         diagram_.right ? -widthOf(*diagram_.right) : -2.5 * gap,
                         -(numbers_.height() + gap / 2 + titleHeight_));
}

void AxisPainter::paintGrid(const PlotFrame& frame) const
{
    const QRectF& area = frame.area;
    painter_.fillRect(area, look_.ground);
    painter_.setPen(QPen(look_.grid, look_.isForPaper ? 0.6 : 1, Qt::SolidLine, Qt::FlatCap));
    for (const double tick : diagram_.x.ticks)
        painter_.drawLine(QLineF(frame.xAt(tick), area.top(), frame.xAt(tick), area.bottom()));
    for (const double tick : diagram_.left.ticks) {
        const double y = frame.yAt(tick, false);
        painter_.drawLine(QLineF(area.left(), y, area.right(), y));
    }
}

void AxisPainter::paintAxes(const PlotFrame& frame) const
{
    const QRectF& area = frame.area;
    painter_.setFont(look_.smallFont);
    for (const double tick : diagram_.x.ticks) {
        const QPointF foot(frame.xAt(tick), area.bottom());
        paintTick(foot, {0, -tickLength});
        painter_.setPen(look_.isForPaper ? look_.text : look_.quietText);
        painter_.drawText(QRectF(foot + QPointF(0, gap / 2), QSizeF(0, numbers_.height())),
                          Qt::AlignCenter | Qt::TextDontClip, tickLabel(diagram_.x, tick, look_));
    }
    paintUpright(frame, diagram_.left, false);
    if (diagram_.right)
        paintUpright(frame, *diagram_.right, true);
    if (!look_.isForPaper)
        return;
    painter_.setPen(QPen(look_.text, 0.8, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawRect(area);
    paintTitle(diagram_.x,
               {area.center().x(), area.bottom() + numbers_.height() + gap + titleHeight_ / 2}, 0,
               area.width());
}

double AxisPainter::widthOf(const Diagram::Axis& axis) const
{
    double width = numbers_.horizontalAdvance(look_.isForPaper ? "0.00" : "0.0");
    for (const double tick : axis.ticks)
        width = std::max(width, numbers_.horizontalAdvance(tickLabel(axis, tick, look_)));
    return width + gap + titleHeight_;
}

void AxisPainter::paintTick(const QPointF& foot, const QPointF& inwards) const
{
    if (!look_.isForPaper)
        return;
    painter_.setPen(QPen(look_.text, 0.8, Qt::SolidLine, Qt::FlatCap));
    painter_.drawLine(foot, foot + inwards);
}

void AxisPainter::paintUpright(const PlotFrame& frame, const Diagram::Axis& axis,
                               bool isRight) const
{
    const double outwards = isRight ? 1 : -1;
    const double side = isRight ? frame.area.right() : frame.area.left();
    painter_.setFont(look_.smallFont);
    for (const double tick : axis.ticks) {
        const QPointF foot(side, frame.yAt(tick, isRight));
        paintTick(foot, {-outwards * tickLength, 0});
        painter_.setPen(look_.labelColour(diagram_, isRight));
        painter_.drawText(QRectF(foot + QPointF(outwards * gap, -gap), QSizeF(0, 2 * gap)),
                          (isRight ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter
                              | Qt::TextDontClip,
                          tickLabel(axis, tick, look_));
    }
    if (look_.isForPaper) {
        paintTitle(
            axis,
            {side + outwards * (widthOf(axis) - (titleHeight_ - gap) / 2), frame.area.center().y()},
            -90, frame.area.height() + 2 * titleHeight_);
    }
}

void AxisPainter::paintTitle(const Diagram::Axis& axis, const QPointF& middle, double angle,
                             double room) const
{
    const QString title = titleOf(axis);
    const bool fits = QFontMetricsF(look_.font).horizontalAdvance(title) <= room;
    const QFont font = fits ? look_.font : scaledFont(look_.font, 0.75);
    painter_.save();
    painter_.setFont(font);
    painter_.translate(middle);
    painter_.rotate(angle);
    painter_.drawText(QRectF(-1, -1, 2, 2), Qt::AlignCenter | Qt::TextDontClip,
                      QFontMetricsF(font).elidedText(title, Qt::ElideRight, room));
    painter_.restore();
}

} // namespace volery
