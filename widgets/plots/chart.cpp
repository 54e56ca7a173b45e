#include "widgets/plots/chart.h"

#include "widgets/look/text.h"
#include "widgets/look/theme.h"
#include "widgets/scene/round_numbers.h"

#include <qcustomplot.h>

namespace volery {

namespace {

constexpr double fewestStepsShown = 400;

/// Whether a metric, or a group's own version of it, runs from 0 to 1.
bool isShare(const MetricSchema& metric)
{
    const std::string name = metric.name.substr(metric.name.rfind('.') + 1);
    return name == "polarisation" || name == "cohesion" || name == "milling" || name == "frontness";
}

bool shareScale(const MetricSchema& a, const MetricSchema& b)
{
    return isShare(a) == isShare(b) && a.unit == b.unit;
}

/// A group's or zone's name stays as its user wrote it.
QString titleOf(const std::string& name)
{
    return name.find('.') == std::string::npos ? captionOf(name) : QString::fromStdString(name);
}

QString valueText(double value, bool share)
{
    if (std::isnan(value))
        return QChar(0x2013);
    return share ? QString::number(value, 'f', 2) : numberText(value, 3);
}

/// Gives the axis round ends, which change seldom as `values` grows.
void fitAxis(QCPAxis& axis, Range values)
{
    if (values.max <= values.min)
        values.max = values.min + std::max(std::abs(values.min), 1.0);
    const double step = roundStep((values.max - values.min) / 2);
    const double low = roundedDown(values.min, step);
    const auto ticker = axis.ticker().staticCast<QCPAxisTickerFixed>();
    ticker->setTickOrigin(low);
    if (axis.orientation() == Qt::Horizontal) {
        ticker->setTickStep(step);
        const double high = roundedUp(values.max, step / 2);
        axis.setRange(low - 0.01 * (high - low), high + 0.01 * (high - low));
        return;
    }
    // Ticks at the ends and the middle let two axes share one grid, and a curve along either end
    // stays clear of the frame.
    const double span = roundedUp(values.max, step) - low;
    ticker->setTickStep(span / 2);
    axis.setRange(low - 0.05 * span, low + 1.05 * span);
}

void styleAxis(QCPAxis& axis, const Theme& theme, const QColor& labels, const QFont& font)
{
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setTickLength(0);
    axis.setSubTicks(false);
    axis.setTickLabelPadding(4);
    axis.setTickLabelFont(font);
    axis.setTickLabelColor(labels);
    axis.grid()->setPen(QPen(theme.line, 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace

Chart::Chart(const Plot& plot, const PlotPlan& plan)
    : plan_(plan)
    , x_(plot.x)
    , plot_(new QCustomPlot)
    , marks_(*plot_)
    , header_(new QWidget)
{
    plot_->setLocale(QLocale::c());
    plot_->setFocusPolicy(Qt::NoFocus);

    plot_->axisRect()->setMinimumMargins({28, 5, 16, 0});
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis, plot_->yAxis2}) {
        axis->setTicker(QSharedPointer<QCPAxisTickerFixed>::create());
        axis->setNumberFormat("g");
        axis->setNumberPrecision(8);
        axis->setPadding(2);
    }

    auto* header = new QHBoxLayout(header_);
    header->setContentsMargins(4, 0, 14, 0);
    for (const std::string& name : plot.y) {
        const MetricSchema& metric = *plan.metric(name);
        addSeries(metric, !shareScale(metric, *plan.metric(plot.y.front())));
    }
    header->addStretch();
    // A parameter goes by its key; the tooltip has its whole path.
    const bool isParameter = x_.starts_with("parameters.");
    abscissa_ = plainLabel(
        QString::fromStdString(isParameter ? x_.substr(x_.rfind('.') + 1) : x_) + " →", "quiet");
    abscissa_->setToolTip(plainTip(tr("Plotted against %1").arg(QString::fromStdString(x_))));
    header->addWidget(abscissa_);

    // Long names do not widen a chart.
    header_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(header_);
    layout->addWidget(plot_);
}

void Chart::addSeries(const MetricSchema& metric, bool onSecondAxis)
{
    QCPAxis* axis = onSecondAxis ? plot_->yAxis2 : plot_->yAxis;
    axis->setVisible(true);
    const Series& series = series_.emplace_back(Series{.metric = metric.name,
                                                       .isShare = isShare(metric),
                                                       .curve = new QCPCurve(plot_->xAxis, axis),
                                                       .head = new QCPCurve(plot_->xAxis, axis),
                                                       .name = plainLabel(titleOf(metric.name)),
                                                       .value = plainLabel({}, "title")});
    series.name->setToolTip(plainTip(QString::fromStdString(metric.help)));
    series.value->setMinimumWidth(fontMetrics().horizontalAdvance("0.000"));
    header_->layout()->addWidget(series.name);
    header_->layout()->addWidget(series.value);
}

void Chart::setTheme(const Theme& theme)
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    plot_->setBackground(theme.window);
    plot_->axisRect()->setBackground(theme.field);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis, plot_->yAxis2})
        styleAxis(*axis, theme, theme.quietText, small);
    marks_.setLook(theme.quietText, small);

    // QCustomPlot draws a pen of width 1 as a quick hairline, which is too faint on a dense screen.
    // A wider pen is quick only if it is drawn a segment at a time.
    const bool isDense = devicePixelRatio() > 1;
    plot_->setPlottingHint(QCP::phFastPolylines, isDense);
    // Backwards, so that each axis ends up in the colour of its first curve.
    for (std::size_t index = series_.size(); index-- > 0;) {
        const Series& series = series_[index];
        const QColor& colour = theme.curves[index % theme.curves.size()];
        series.curve->setPen(QPen(colour, isDense ? 1.1 : 1));
        series.head->setScatterStyle({QCPScatterStyle::ssDisc, colour, 4});
        series.name->setStyleSheet("color: " + colour.name());
        if (plot_->yAxis2->visible())
            series.curve->valueAxis()->setTickLabelColor(colour);
    }
    stale_ = true;
}

void Chart::add(const Sample& sample)
{
    const Reading x = plan_.reading(sample, x_);
    for (Series& series : series_) {
        const Reading y = x ? plan_.reading(sample, series.metric) : std::nullopt;
        series.trace.add({sample.step, x.value_or(qQNaN()), y.value_or(qQNaN())});
    }
    stale_ = true;
}

void Chart::rewind(const LiveRunner::Rewind& to)
{
    for (Series& series : series_)
        series.trace.cutAfter(to.step);
    marks_.cutAfter(x_ == "time" ? to.time : double(to.step));
    stale_ = true;
}

void Chart::mark(const LiveRunner::Switch& change)
{
    if (isOverTime())
        marks_.add({x_ == "time" ? change.time : double(change.step),
                    QString::fromStdString(change.title)});
    stale_ = true;
}

void Chart::redraw()
{
    if (!std::exchange(stale_, false))
        return;
    for (const Series& series : series_) {
        // A trace is short and already in order, so handing it over whole costs microseconds.
        QVector<QCPCurveData> points;
        for (const Trace::Point& point : series.trace.points())
            points.append({double(point.step), point.x, point.y});
        series.curve->data()->set(points, true);
        if (points.isEmpty())
            continue;
        series.head->data()->set({points.back()}, true);
        series.value->setText(valueText(points.back().value, series.isShare));
    }
    fitAxes();
    // Queued, so that the window is composed once for all its charts and the viewport.
    plot_->replot(QCustomPlot::rpQueuedRefresh);
}

QList<QPointF> Chart::curve(const std::string& metric) const
{
    QList<QPointF> points;
    const auto series = std::ranges::find(series_, metric, &Series::metric);
    if (series != series_.end()) {
        for (const QCPCurveData& point : *series->curve->data())
            points.append({point.key, point.value});
    }
    return points;
}

void Chart::resizeEvent(QResizeEvent* /*event*/)
{
    // Where there is no room for all the captions, the metrics keep theirs.
    abscissa_->show();
    abscissa_->setVisible(header_->layout()->sizeHint().width() <= width());
}

void Chart::fitAxes()
{
    std::map<QCPAxis*, Range> ranges;
    const auto include = [&](QCPAxis* axis, double value) {
        if (std::isnan(value))
            return;
        Range& range = ranges.try_emplace(axis, Range{value, value}).first->second;
        range = {std::min(range.min, value), std::max(range.max, value)};
    };
    for (const Series& series : series_) {
        QCPAxis* axis = series.curve->valueAxis();
        include(axis, 0);
        include(axis, series.isShare ? 1 : 0);
        for (const QCPCurveData& point : *series.curve->data()) {
            include(plot_->xAxis, point.key);
            include(axis, point.value);
        }
        const std::optional<Trace::Point>& latest = series.trace.latest();
        if (isOverTime() && latest) {
            const double perStep = latest->step > 0 ? latest->x / double(latest->step) : 1;
            include(plot_->xAxis, std::max(latest->x * 1.02, fewestStepsShown * perStep));
        }
    }
    for (const auto& [axis, range] : ranges)
        fitAxis(*axis, range);
}

} // namespace volery
