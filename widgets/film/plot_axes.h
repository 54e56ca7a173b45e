#pragma once

#include "widgets/film/plot_curves.h"

#include <QFontMetricsF>

namespace volery {

/// Paints the grid, numbers and titles of one diagram.
class AxisPainter {
public:
    static constexpr double gap = 5;

    AxisPainter(QPainter& painter, const Diagram& diagram, const PlotLook& look);

    /// What `cell` has left for the curves.
    QRectF frameIn(const QRectF& cell) const;

    void paintGrid(const PlotFrame& frame) const;
    void paintAxes(const PlotFrame& frame) const;

    /// One upright axis alone, and the room that it takes beside its frame.
    void paintUpright(const PlotFrame& frame, const Diagram::Axis& axis, bool isRight) const;
    double widthOf(const Diagram::Axis& axis) const;

private:
    void paintTick(const QPointF& foot, const QPointF& inwards) const;
    void paintTitle(const Diagram::Axis& axis, const QPointF& middle, double angle,
                    double room) const;

    QPainter& painter_;
    const Diagram& diagram_;
    const PlotLook& look_;
    QFontMetricsF numbers_;
    double titleHeight_;
};

} // namespace volery
