#pragma once

#include "volery/plots/plotter.h"
#include "widgets/film/plot_curves.h"

namespace volery {

/// What lies under the pointer on a plot.
struct ChartReadout {
    QString text;                     ///< Markup, with users' words escaped. Empty for nothing.
    std::optional<std::int64_t> step; ///< On a plot against time, that of the nearest sample.
    std::optional<QPointF> spot;      ///< On others, where the point is that it tells of.
};

/// `frame` holds what `plotter` has drawn for `request`.
ChartReadout readoutAt(const QPointF& pointer, const PlotFrame& frame, Plotter& plotter,
                       const PlotRequest& request, const PlotLook& look);

} // namespace volery
