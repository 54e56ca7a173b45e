#pragma once

class QColor;
class QCPPainter;
class QPainter;

namespace volery {

class PlotCanvas;

/// Paints what lies under a diagram's curves: its events, and the dimming of its future.
void paintMarks(QCPPainter& painter, const PlotCanvas& canvas);

/// Paints what lies over them: the line at the present, the remark and the key to a loop.
void paintNotes(QCPPainter& painter, const PlotCanvas& canvas);

/// One pixel wide, through the frame at `x` of the diagram.
void paintUprightLine(QPainter& painter, const PlotCanvas& canvas, double x, const QColor& colour);

} // namespace volery
