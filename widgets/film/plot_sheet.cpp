#include "widgets/film/plot_sheet.h"

#include "widgets/film/gui_thread.h"
#include "widgets/film/plot_canvas.h"

namespace volery {

namespace {

constexpr double dotsPerPaperPixel = 3;

QMargins cellSpacing(const PlotLook& look)
{
    return look.isForPaper ? QMargins(0, 0, 22, 14) : QMargins(0, 0, 12, 4);
}

/// With the spacing after it, into which the last number of an axis may reach.
QSize cellOf(const PlotSheet& sheet, std::size_t plots)
{
    const QSize whole = sheet.area.size().grownBy(cellSpacing(sheet.look));
    const int rows = (int(plots) + sheet.columns - 1) / sheet.columns;
    return QSize(whole.width() / sheet.columns, whole.height() / rows).expandedTo({1, 1});
}

} // namespace

void PlotSheet::setPlots(std::vector<Plotter>& plots, PlotRequest request)
{
    const QSize cell = cellOf(*this, plots.size()).shrunkBy(cellSpacing(look));
    const double rowHeight = PlotLegend::rowHeight(look);
    const double length = std::max(cell.width() - 3 * rowHeight, 10.0);
    request.dots = int(look.isForPaper ? length * dotsPerPaperPixel : length / look.lineWidth);
    request.divisions = cell.height() > 12 * rowHeight ? 4 : 2;
    diagrams.clear();
    for (Plotter& plot : plots)
        diagrams.push_back(plot.draw(request));
}

void PlotSheet::paint(QPaintDevice& device, double scale,
                      const std::function<void(QPainter&)>& paintBackground) const
{
    runOnGuiThread([&] {
        QCPPainter painter(&device);
        if (!painter.isActive())
            throw std::bad_alloc();
        // Otherwise the library rounds to whole units, and keeps thin lines one dot wide.
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.scale(scale, scale);
        if (paintBackground)
            paintBackground(painter);

        PlotCanvas canvas;
        canvas.setBackground(QBrush());
        canvas.setAntialiasedElements(QCP::aeAxes | QCP::aeGrid);
        canvas.plotLayout()->setMinimumMargins(cellSpacing(look));
        canvas.resize(cellOf(*this, diagrams.size()));
        std::map<int, int> legendRows; // The most in each row of the grid.
        for (int index = 0; index < std::ssize(diagrams); ++index) {
            int& most = legendRows[index / columns];
            most = std::max(most, canvas.legendOf(diagrams[index], look).rows());
        }
        for (int index = 0; index < std::ssize(diagrams); ++index) {
            const int row = index / columns;
            canvas.setDiagram(diagrams[index], look, legendRows[row]);
            painter.save();
            painter.translate(area.topLeft()
                              + QPoint(index % columns * canvas.width(), row * canvas.height()));
            canvas.toPainter(&painter);
            painter.restore();
        }
    });
}

} // namespace volery
