#pragma once

#include "widgets/film/plot_look.h"

#include <QRectF>

class QPainter;

namespace volery {

/// Where a diagram's points lie in the frame of its axes.
struct PlotFrame {
    const Diagram& diagram;
    QRectF area;

    double xAt(double value) const;
    double yAt(double value, bool isOnRight) const;
    QPointF at(const Diagram::Point& point, bool isOnRight) const
    {
        return {xAt(point.x), yAt(point.y, isOnRight)};
    }
};

/// Paints all that lies within the axes, bar the grid.
void paintCurves(QPainter& painter, const PlotFrame& frame, const PlotLook& look);

/// Paints a short sample of a form from left to right through `area`, for a legend.
void paintSign(QPainter& painter, const QRectF& area, Diagram::Form form, const Diagram::Ink& ink,
               const PlotLook& look);

} // namespace volery
