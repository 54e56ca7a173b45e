#pragma once

#include "volery/plots/plotter.h"

#include <QPointF>
#include <QString>

namespace volery {

class PlotCanvas;

/// What lies under the pointer on a plot.
struct ChartReadout {
    QString text;                     ///< Markup, with users' words escaped. Empty for nothing.
    std::optional<std::int64_t> step; ///< On a plot against time, that of the nearest sample.
    std::optional<QPointF> spot;      ///< On others, where the point is that it tells of.
};

/// `diagram` is what `plotter` has just worked out for `request`, and may be newer than what
/// `canvas` shows.
ChartReadout readoutAt(const QPointF& pointer, const PlotCanvas& canvas, const Diagram& diagram,
                       Plotter& plotter, const PlotRequest& request);

} // namespace volery
