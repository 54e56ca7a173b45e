#pragma once

#include "widgets/film/plot_look.h"

#include <QObject>

#include <functional>

class QCustomPlot;
class QPainter;

namespace volery {

/// A QCustomPlot that has a diagram's axes and grid, and lets the wheel and a drag move its x axis.
/// What lies within and above the axes is painted by the code that figures and videos share.
class ChartCanvas : public QObject {
    Q_OBJECT

public:
    /// The widget is `parent`'s.
    ChartCanvas(QWidget& parent, bool isZoomable, std::function<void(QPainter&)> paintContents);

    QWidget& widget() const;
    QRectF frame() const;

    /// `top` is the room above the axes.
    void show(const Diagram& diagram, const PlotLook& look, const QColor& surround, int top);

signals:
    /// By the user.
    void moved(double from, double to);

private:
    QCustomPlot* plot_;
    bool isShowing_ = false;
};

} // namespace volery
