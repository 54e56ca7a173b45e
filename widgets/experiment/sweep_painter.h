#pragma once

#include "volery/sweep/chart.h"
#include "widgets/film/plot_curves.h"

namespace volery {

/// How many ticks a chart of this size has room for.
ChartRoom roomIn(const QSizeF& size, const PlotLook& look);

/// Paints a chart whole, for the window or a figure, and returns the frame of its axes.
QRectF paintSweepChart(QPainter& painter, const QRectF& area, const SweepChart& chart,
                       const PlotLook& look);

/// Where a mean, or the middle of a map's cell, lies. A curve's point without a value is at the
/// top.
QPointF middleOf(const SweepChart::Point& point, const SweepChart& chart, const QRectF& frame);

/// A map's cell.
QRectF cellOf(const SweepChart::Point& point, const SweepChart& chart, const QRectF& frame);

/// Where the dot of one run lies.
QPointF dotOf(const SweepChart::Point& point, double value, const SweepChart& chart,
              const QRectF& frame);

} // namespace volery
