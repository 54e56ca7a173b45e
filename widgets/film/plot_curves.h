#pragma once

#include "widgets/film/plot_look.h"

class QCPPainter;

namespace volery {

class PlotCanvas;

/// Gives `canvas` the library's curves, bars and error bars for the curves of its diagram.
void addCurves(PlotCanvas& canvas);

/// Paints a short sample of a form from left to right through `area`, for a legend.
void paintSign(QCPPainter& painter, const QRectF& area, Diagram::Form form, const Diagram::Ink& ink,
               const PlotLook& look);

} // namespace volery
