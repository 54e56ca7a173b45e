#pragma once

#include "widgets/film/plot_legend.h"

// qcustomplot.h includes all of Qt PrintSupport, and so all of Widgets, which its declarations do
// not need. Defining that module's include guard halves the time to compile it.
#define QT_QTPRINTSUPPORT_MODULE_H
#include <qcustomplot.h>

#include <functional>

namespace volery {

/// Draws a diagram: in the window as a widget, and for films and figures through a `PlotSheet`.
class PlotCanvas : public QCustomPlot {
public:
    explicit PlotCanvas(QWidget* parent = nullptr);

    /// The legend that a diagram would have at the present size.
    PlotLegend legendOf(const Diagram& diagram, const PlotLook& look) const;

    /// Replaces what is drawn at the next `replot`. The axes begin under `legendRows` rows of text,
    /// so that plots side by side can line up.
    void setDiagram(Diagram diagram, const PlotLook& look, int legendRows);
    const Diagram& diagram() const { return diagram_; }
    const PlotLook& look() const { return look_; }

    /// The rectangle within the axes, and where a point lies, as last drawn.
    QRectF frame() const;
    QPointF pixelOf(const Diagram::Point& point, bool isOnRight = false) const;

    /// Paints over everything else, for example to show what the pointer is at.
    std::function<void(QPainter&)> paintOverlay;

private:
    void setAxis(QCPAxis& axis, const Diagram::Axis& shown, const QColor& labelColour);
    void setFrameLine(QCPAxis& axis) const;
    void addMap(const Diagram::Map& map);

    Diagram diagram_;
    PlotLook look_;
    QCPMarginGroup* sameHeight_; ///< Of the axes and the colour scale.
    QCPColorScale* colourScale_ = nullptr;
};

// What the canvas is drawn with, from plot_curves.cpp and plot_marks.cpp.

/// Gives `canvas` the library's curves, bars and error bars for the curves of its diagram.
void addCurves(PlotCanvas& canvas);

/// Paints a short sample of a form from left to right through `area`, for a legend.
void paintSign(QCPPainter& painter, const QRectF& area, Diagram::Form form, const Diagram::Ink& ink,
               const PlotLook& look);

/// Paints what lies under a diagram's curves: its events, and the dimming of its future.
void paintMarks(QPainter& painter, const PlotCanvas& canvas);

/// Paints what lies over them: the names of switches, the line at the present, the remark and the
/// key to a loop.
void paintNotes(QCPPainter& painter, const PlotCanvas& canvas);

/// One pixel wide, through the frame at `x` of the diagram.
void paintUprightLine(QPainter& painter, const PlotCanvas& canvas, double x, const QColor& colour);

} // namespace volery
