#include "widgets/plots/chart_canvas.h"

#include <qcustomplot.h>

namespace volery {

namespace {

class Contents : public QCPLayerable {
public:
    Contents(QCustomPlot& plot, std::function<void(QPainter&)> paint)
        : QCPLayerable(&plot, "main")
        , paint_(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override { }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

void showAxis(QCPAxis& axis, const Diagram::Axis& shown, const QColor& labels, const PlotLook& look)
{
    QMap<double, QString> ticks;
    for (const double tick : shown.ticks)
        ticks[tick] = tickLabel(shown, tick, look);
    axis.ticker().staticCast<QCPAxisTickerText>()->setTicks(ticks);
    axis.setRange(shown.range.min, shown.range.max);
    axis.setTickLabelFont(look.smallFont);
    axis.setTickLabelColor(labels);
    axis.grid()->setPen(QPen(look.grid, 0));
}

} // namespace

ChartCanvas::ChartCanvas(QWidget& parent, bool isZoomable,
                         std::function<void(QPainter&)> paintContents)
    : QObject(&parent)
    , plot_(new QCustomPlot(&parent))
{
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // With nothing on a layer of its own, one buffer does.
    plot_->layer("overlay")->setMode(QCPLayer::lmLogical);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis, plot_->yAxis2}) {
        axis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
        axis->setPadding(2);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setTickLength(0);
        axis->setSubTicks(false);
        axis->setTickLabelPadding(4);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    new Contents(*plot_, std::move(paintContents));

    if (!isZoomable)
        return;
    plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    plot_->axisRect()->setRangeDrag(Qt::Horizontal);
    plot_->axisRect()->setRangeZoom(Qt::Horizontal);
    plot_->axisRect()->setRangeZoomFactor(0.75);
    connect(plot_->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this](const QCPRange& range) {
                if (!isShowing_)
                    emit moved(range.lower, range.upper);
            });
}

QWidget& ChartCanvas::widget() const
{
    return *plot_;
}

QRectF ChartCanvas::frame() const
{
    // QCustomPlot counts up from the middle of the last row of pixels.
    return QRectF(plot_->axisRect()->rect()).translated(0.5, -0.5);
}

void ChartCanvas::show(const Diagram& diagram, const PlotLook& look, const QColor& surround,
                       int top)
{
    const QScopedValueRollback showing(isShowing_, true);
    plot_->setBackground(surround);
    plot_->axisRect()->setBackground(look.ground);
    plot_->axisRect()->setMinimumMargins({30, top, 14, 0});
    showAxis(*plot_->xAxis, diagram.x, look.quietText, look);
    showAxis(*plot_->yAxis, diagram.left, look.labelColour(diagram, false), look);
    plot_->yAxis2->setVisible(diagram.right.has_value());
    if (diagram.right)
        showAxis(*plot_->yAxis2, *diagram.right, look.labelColour(diagram, true), look);
    // Queued, so that the window is composed once for all its charts and the viewport.
    plot_->replot(QCustomPlot::rpQueuedRefresh);
}

} // namespace volery
