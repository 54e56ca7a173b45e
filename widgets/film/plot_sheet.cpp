#include "widgets/film/plot_sheet.h"

#include "widgets/film/plot_axes.h"
#include "widgets/film/plot_legend.h"

#include <QPainter>

namespace volery {

namespace {

constexpr double sheetGap = AxisPainter::gap;
constexpr double dotsPerPaperPixel = 3;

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
            most, PlotLegend(diagrams.back(), look, cell.width() - indent - 2 * sheetGap, mostRows)
                      .rows());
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
        PlotLegend(diagram, look, cell.width() - indent - 2 * sheetGap, mostRows)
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
