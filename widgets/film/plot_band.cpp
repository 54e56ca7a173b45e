#include "widgets/film/plot_band.h"

namespace volery {

PlotBand::PlotBand(const Scenario& /*run*/, const Schemas& /*schemas*/) { }

void PlotBand::add(const State& /*state*/) { }

void PlotBand::paint(QPainter& /*painter*/, const QRectF& /*area*/, const SceneStyle& /*style*/) { }

} // namespace volery
