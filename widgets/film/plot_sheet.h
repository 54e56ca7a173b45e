#pragma once

#include "volery/plots/plotter.h"
#include "widgets/film/plot_look.h"

#include <QRect>

#include <functional>

class QPaintDevice;
class QPainter;

namespace volery {

/// Diagrams in the equal cells of a grid, on their way into a film or a figure. Any thread may use
/// it.
struct PlotSheet {
    /// Works out the plots' diagrams for the size of the cells, which it puts into the request.
    void setPlots(std::vector<Plotter>& plots, PlotRequest request);

    /// `scale` is the device's dots to one unit of `area`, and `paintBackground` goes first.
    /// QCustomPlot is a widget, so the painting goes through `runOnGuiThread`.
    void paint(QPaintDevice& device, double scale,
               const std::function<void(QPainter&)>& paintBackground = {}) const;

    QRect area;
    int columns = 1;
    PlotLook look;
    std::vector<Diagram> diagrams;
};

} // namespace volery
