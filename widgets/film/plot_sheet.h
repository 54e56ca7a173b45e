#pragma once

#include "volery/plots/plotter.h"
#include "widgets/film/plot_look.h"

class QPainter;
class QRectF;

namespace volery {

/// Paints plots whole, in equal cells of a grid that fills `area`. It needs no widget, so it serves
/// figures and videos on any thread. The request's room is set here.
void paintPlots(QPainter& painter, const QRectF& area, int columns, std::vector<Plotter>& plots,
                PlotRequest request, const PlotLook& look);

/// How many numbers fit along an axis of this length.
int ticksAlong(double length, const PlotLook& look);

} // namespace volery
