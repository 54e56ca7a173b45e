#include "widgets/experiment/sweep_painter.h"

#include "widgets/controls/theme.h"
#include "widgets/film/plot_axes.h"
#include "widgets/film/plot_legend.h"

#include <QPainter>

#include <array>

namespace volery {

namespace {

constexpr double barWidth = 14;
constexpr int mostLegendRows = 4;

/// Nine samples of viridis, by Stéfan van der Walt and Nathaniel Smith (CC0). It is even to the
/// eye, also in grey and to the colour-blind.
constexpr std::array<QRgb, 9> mapColours{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                         0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

QColor mapColour(double value, const Range& range)
{
    const double share = range.max > range.min ? (value - range.min) / (range.max - range.min) : 0;
    const double place = std::clamp(share, 0.0, 1.0) * (mapColours.size() - 1);
    const std::size_t below = std::min(std::size_t(place), mapColours.size() - 2);
    return toQColor(mixed(Colour::of(mapColours[below]), Colour::of(mapColours[below + 1]),
                          place - double(below)));
}

/// The sign of runs that gave no value.
void paintCross(QPainter& painter, const QPointF& middle, double arm, const QColor& colour)
{
    painter.setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(middle - QPointF(arm, arm), middle + QPointF(arm, arm));
    painter.drawLine(middle - QPointF(arm, -arm), middle + QPointF(arm, -arm));
}

/// The sign of a mean that leaves runs out.
void paintRing(QPainter& painter, const QPointF& middle, double radius, const QColor& colour,
               const QColor& fill)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.2));
    painter.setBrush(fill);
    painter.drawEllipse(middle, radius, radius);
}

void paintCells(QPainter& painter, const SweepChart& chart, const QRectF& frame,
                const PlotLook& look)
{
    // Smoothed edges would let the ground show between the cells.
    for (const SweepChart::Point& point : chart.points) {
        const QRectF cell = cellOf(point, chart, frame);
        const double sign = std::min({cell.width() / 4, cell.height() / 4, 4.0});
        painter.setRenderHint(QPainter::Antialiasing, !point.value);
        if (point.value)
            painter.fillRect(cell.adjusted(0, -0.2, 0.2, 0),
                             mapColour(*point.value, chart.colours->range));
        else
            paintCross(painter, cell.center(), sign, look.quietText);
        if (point.isPartial()) {
            const QColor fill = mapColour(*point.value, chart.colours->range);
            paintRing(painter, cell.center(), sign, qGray(fill.rgb()) > 150 ? Qt::black : Qt::white,
                      fill);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintColourBar(QPainter& painter, const AxisPainter& axes, const Diagram::Axis& colours,
                    const QRectF& bar)
{
    const int bands = 2 * int(mapColours.size()) * int(mapColours.size());
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int band = 0; band < bands; ++band) {
        const QPointF corner(bar.left(), bar.bottom() - bar.height() * band / bands);
        painter.fillRect(QRectF(bar.topRight(), corner).normalized(),
                         mapColour(band, {0, bands - 1.0}));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const Diagram scale{.right = colours};
    axes.paintUpright({scale, bar}, colours, true);
}

void paintDots(QPainter& painter, const SweepChart& chart, const QRectF& frame,
               const PlotLook& look)
{
    painter.setPen(Qt::NoPen);
    for (const SweepChart::Point& point : chart.points) {
        QColor faint = look.colourOf({.hue = point.row});
        faint.setAlphaF(0.28F);
        painter.setBrush(faint);
        for (const SweepChart::Replicate& replicate : point.replicates)
            painter.drawEllipse(dotOf(point, replicate.value, chart, frame), 1.9, 1.9);
    }
}

void paintMeans(QPainter& painter, const SweepChart& chart, const QRectF& frame,
                const PlotLook& look)
{
    const double spacing = frame.width()
                         * double(std::max<std::size_t>(chart.diagram.legend.size(), 1))
                         / double(std::max<std::size_t>(chart.points.size(), 1));
    const double radius = std::clamp(spacing / 3, 1.2, 3.2);
    QPointF last;
    for (const SweepChart::Point& point : chart.points) {
        const QPen pen = look.penOf({.hue = point.row});
        const QPointF middle = middleOf(point, chart, frame);
        if (!point.value) {
            paintCross(painter, middle, 3.5, pen.color());
            continue;
        }
        painter.setPen(pen);
        if (const QPointF from = std::exchange(last, middle); !point.followsGap)
            painter.drawLine(from, middle);
        painter.setPen(QPen(pen.color(), 1, Qt::SolidLine, Qt::FlatCap));
        for (const double side : {-1, 1}) {
            if (chart.showsMedians)
                break;
            const double limit
                = dotOf(point, *point.value + side * point.estimate.margin.value_or(0), chart,
                        frame)
                      .y();
            const QPointF end(middle.x(), std::clamp(limit, frame.top() + 1, frame.bottom() - 1));
            // An interval that goes on beyond the frame ends in an arrow.
            const double back = end.y() == limit ? 0 : 1.5 * side * radius;
            painter.drawLine(middle, end);
            painter.drawLine(end, end + QPointF(-radius, back));
            painter.drawLine(end, end + QPointF(radius, back));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(pen.color());
        painter.drawEllipse(middle, radius, radius);
    }
    // Last, so that no line crosses them.
    for (const SweepChart::Point& point : chart.points) {
        if (point.isPartial())
            paintRing(painter, middleOf(point, chart, frame), radius + 1,
                      look.colourOf({.hue = point.row}), look.ground);
    }
}

} // namespace

ChartRoom roomIn(const QSizeF& size, const PlotLook& look)
{
    const QFontMetricsF numbers(look.smallFont);
    return {int(size.width() / numbers.horizontalAdvance('0')) - 24,
            int(size.height() / numbers.height()) - 7};
}

QRectF paintSweepChart(QPainter& painter, const QRectF& area, const SweepChart& chart,
                       const PlotLook& look)
{
    const AxisPainter axes(painter, chart.diagram, look);
    const double indent = axes.widthOf(chart.diagram.left);
    const PlotLegend legend(chart.diagram, look, area.width() - indent, mostLegendRows);
    const double side = chart.colours ? barWidth + axes.widthOf(*chart.colours) : 0;
    const PlotFrame frame{
        chart.diagram, axes.frameIn(area.adjusted(
                           0, std::max(legend.rows(), 1) * PlotLegend::rowHeight(look), -side, 0))};
    if (frame.area.isEmpty())
        return {};

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    legend.paint(painter, area.topLeft() + QPointF(indent, 0));
    if (chart.colours) {
        painter.fillRect(frame.area, look.ground);
        paintCells(painter, chart, frame.area, look);
        paintColourBar(painter, axes, *chart.colours,
                       {area.right() - side, frame.area.top(), barWidth, frame.area.height()});
    } else {
        axes.paintGrid(frame);
        painter.setClipRect(frame.area);
        paintDots(painter, chart, frame.area, look);
        paintMeans(painter, chart, frame.area, look);
        painter.setClipping(false);
    }
    axes.paintAxes(frame);
    painter.restore();
    return frame.area;
}

QPointF middleOf(const SweepChart::Point& point, const SweepChart& chart, const QRectF& frame)
{
    if (chart.colours)
        return dotOf(point, point.row, chart, frame);
    const QPointF place = dotOf(point, point.value.value_or(0), chart, frame);
    const double rows = double(std::max<std::size_t>(chart.diagram.legend.size(), 1));
    const double aside = std::min(8.0, 24 / rows) * (point.row - (rows - 1) / 2);
    return point.value ? place : QPointF(place.x() + aside, frame.top() + 9);
}

QRectF cellOf(const SweepChart::Point& point, const SweepChart& chart, const QRectF& frame)
{
    const PlotFrame axes{chart.diagram, frame};
    return {axes.at({point.x - 0.5, point.row + 0.5}, false),
            axes.at({point.x + 0.5, point.row - 0.5}, false)};
}

QPointF dotOf(const SweepChart::Point& point, double value, const SweepChart& chart,
              const QRectF& frame)
{
    return PlotFrame{chart.diagram, frame}.at({point.x, value}, false);
}

} // namespace volery
