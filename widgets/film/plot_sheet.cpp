#include "widgets/film/plot_sheet.h"

#include "widgets/film/plot_curves.h"
#include "widgets/film/plot_legend.h"

#include <QPainter>

namespace volery {

namespace {

constexpr double tickLength = 4;
constexpr double gap = 5;
constexpr double dotsPerPaperPixel = 3;

QString titleOf(const Diagram::Axis& axis)
{
    return QString::fromStdString(axis.unit.empty() ? axis.label
                                                    : axis.label + " (" + axis.unit + ")");
}

/// Paints the grid, numbers and titles of one diagram.
class AxisPainter {
public:
    AxisPainter(QPainter& painter, const Diagram& diagram, const PlotLook& look)
        : painter_(painter)
        , diagram_(diagram)
        , look_(look)
        , numbers_(look.smallFont)
        , titleHeight_(look.isForPaper ? QFontMetricsF(look.font).height() + gap : 0)
    {
    }

    /// What `cell` has left for the curves.
    QRectF frameIn(const QRectF& cell) const
    {
        return cell.adjusted(widthOf(diagram_.left), gap,
                             diagram_.right ? -widthOf(*diagram_.right) : -2.5 * gap,
                             -(numbers_.height() + gap / 2 + titleHeight_));
    }

    void paintGrid(const PlotFrame& frame) const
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

    void paintAxes(const PlotFrame& frame) const
    {
        const QRectF& area = frame.area;
        painter_.setFont(look_.smallFont);
        for (const double tick : diagram_.x.ticks) {
            const QPointF foot(frame.xAt(tick), area.bottom());
            paintTick(foot, {0, -tickLength});
            painter_.setPen(look_.isForPaper ? look_.text : look_.quietText);
            painter_.drawText(QRectF(foot + QPointF(0, gap / 2), QSizeF(0, numbers_.height())),
                              Qt::AlignCenter | Qt::TextDontClip,
                              tickLabel(diagram_.x, tick, look_));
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
                   {area.center().x(), area.bottom() + numbers_.height() + gap + titleHeight_ / 2},
                   0, area.width());
    }

private:
    double widthOf(const Diagram::Axis& axis) const
    {
        double width = numbers_.horizontalAdvance(look_.isForPaper ? "0.00" : "0.0");
        for (const double tick : axis.ticks)
            width = std::max(width, numbers_.horizontalAdvance(tickLabel(axis, tick, look_)));
        return width + gap + titleHeight_;
    }

    void paintTick(const QPointF& foot, const QPointF& inwards) const
    {
        if (!look_.isForPaper)
            return;
        painter_.setPen(QPen(look_.text, 0.8, Qt::SolidLine, Qt::FlatCap));
        painter_.drawLine(foot, foot + inwards);
    }

    void paintUpright(const PlotFrame& frame, const Diagram::Axis& axis, bool isRight) const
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
            paintTitle(axis,
                       {side + outwards * (widthOf(axis) - (titleHeight_ - gap) / 2),
                        frame.area.center().y()},
                       -90, frame.area.height() + 2 * titleHeight_);
        }
    }

    void paintTitle(const Diagram::Axis& axis, const QPointF& middle, double angle,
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

    QPainter& painter_;
    const Diagram& diagram_;
    const PlotLook& look_;
    QFontMetricsF numbers_;
    double titleHeight_;
};

} // namespace

int ticksAlong(double length, const PlotLook& look)
{
    return std::clamp(int(length / QFontMetricsF(look.smallFont).horizontalAdvance("00000000")), 2,
                      10);
}

void paintPlots(QPainter& painter, const QRectF& area, int columns, std::vector<Plotter>& plots,
                PlotRequest request, const PlotLook& look)
{
    const int rows = (int(plots.size()) + columns - 1) / columns;
    const double rowHeight = PlotLegend::rowHeight(look);
    const QSizeF spacing(look.isForPaper ? 22 : 12, look.isForPaper ? 14 : 4);
    const QSizeF cell((area.width() + spacing.width()) / columns - spacing.width(),
                      (area.height() + spacing.height()) / rows - spacing.height());
    const double length = std::max(cell.width() - 3 * rowHeight, 10.0);
    request.dots = int(look.isForPaper ? length * dotsPerPaperPixel : length / look.lineWidth);
    request.ticks = ticksAlong(length, look);
    request.divisions = cell.height() > 12 * rowHeight ? 4 : 2;

    const int mostRows = std::max(int(cell.height() / rowHeight / 3.5), 1);
    const double indent = look.isForPaper ? 3 * rowHeight : 0;
    std::vector<Diagram> diagrams;
    std::vector<int> legendRows(rows);
    for (Plotter& plot : plots) {
        int& most = legendRows[diagrams.size() / columns];
        diagrams.push_back(plot.draw(request));
        most = std::max(
            most,
            PlotLegend(diagrams.back(), look, cell.width() - indent - 2 * gap, mostRows).rows());
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < std::ssize(diagrams); ++index) {
        const Diagram& diagram = diagrams[index];
        const int row = index / columns;
        const QRectF place(area.topLeft()
                               + QPointF((index % columns) * (cell.width() + spacing.width()),
                                         row * (cell.height() + spacing.height())),
                           cell);
        const AxisPainter axes(painter, diagram, look);
        const PlotFrame frame{diagram,
                              axes.frameIn(place.adjusted(0, legendRows[row] * rowHeight, 0, 0))};
        PlotLegend(diagram, look, cell.width() - indent - 2 * gap, mostRows)
            .paint(painter, place.topLeft() + QPointF(indent, 0));
        if (frame.area.isEmpty())
            continue;
        axes.paintGrid(frame);
        paintCurves(painter, frame, look);
        paintBranchKey(painter, frame, look);
        axes.paintAxes(frame);
    }
    painter.restore();
}

} // namespace volery
