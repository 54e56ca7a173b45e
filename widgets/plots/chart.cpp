#include "widgets/plots/chart.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/film/plot_canvas.h"
#include "widgets/plots/chart_readout.h"
#include "widgets/plots/plot_log.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QToolTip>

namespace volery {

namespace {

constexpr int buttonSide = 18;

} // namespace

Chart::Chart(const PlotDesign& design, const PlotLog& log)
    : log_(log)
    , plotter_(design)
    , canvas_(new PlotCanvas(this))
    , menuButton_(new QToolButton(this))
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setAccessibleName(QString::fromStdString(design.title()));
    if (design.kind == Diagram::Kind::OverTime) {
        setStatusTip(
            tr("Scroll to zoom  ·  Drag to pan  ·  Double-click for the whole run  ·  Click to "
               "go to a step  ·  Right-click to change the plot"));
        canvas_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
        canvas_->axisRect()->setRangeDrag(Qt::Horizontal);
        canvas_->axisRect()->setRangeZoom(Qt::Horizontal);
        canvas_->axisRect()->setRangeZoomFactor(0.75);
    }
    canvas_->paintOverlay = [this](QPainter& painter) { paintPointer(painter); };
    canvas_->installEventFilter(this);
    menuButton_->setIcon(icon("more"));
    menuButton_->setAutoFillBackground(true);
    menuButton_->setFocusPolicy(Qt::NoFocus);
    menuButton_->setToolTip(tr("Change, move, export or remove this plot"));
    menuButton_->hide();
    connect(menuButton_, &QToolButton::clicked, this,
            [this] { emit menuWanted(mapToGlobal(menuButton_->geometry().bottomLeft())); });

    const auto chooseTimes = [this](const QCPRange& shown) {
        if (pressed_ || isPresenting_)
            return;
        const MetricSeries& series = log_.run().series;
        emit timesChosen(plotter_.design().x.name == "step"
                             ? Range{series.timeAt(shown.lower), series.timeAt(shown.upper)}
                             : Range{shown.lower, shown.upper});
    };
    connect(canvas_->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, chooseTimes);
    clickDelay_.setSingleShot(true);
    connect(&clickDelay_, &QTimer::timeout, this, [this] { emit stepClicked(clickedStep_); });
}

int Chart::prepare(std::optional<Range> times)
{
    times_ = times;
    look_ = PlotLook::of(themeInForce(), font());
    diagram_ = plotter_.draw(request());
    if (awaitsChange())
        diagram_.remark = tr("Drag or ramp the parameter").toStdString();
    const PlotLegend legend = canvas_->legendOf(diagram_, look_);
    setAccessibleDescription(legend.text());
    return legend.rows();
}

void Chart::present(int legendRows, std::optional<double> pointedTime)
{
    pointedX_.reset();
    if (pointedTime && diagram_.kind == Diagram::Kind::OverTime)
        pointedX_
            = design().x.name == "step" ? log_.run().series.stepAt(*pointedTime) : *pointedTime;
    const QScopedValueRollback presenting(isPresenting_, true);
    canvas_->setBackground(themeInForce().window);
    canvas_->setDiagram(diagram_, look_, legendRows);
    // Queued, so that the window is composed once for all its charts and the viewport.
    canvas_->replot(QCustomPlot::rpQueuedRefresh);
}

bool Chart::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        if (mouse->button() == Qt::LeftButton)
            pressed_ = mouse->position();
        return mouse->button() != Qt::LeftButton;
    case QEvent::MouseMove:
        if (pressed_ && (mouse->position() - *pressed_).manhattanLength() <= 3)
            return true;
        pressed_.reset();
        if (mouse->buttons() == Qt::NoButton)
            pointAt(mouse->position());
        return false;
    case QEvent::MouseButtonRelease:
        if (std::exchange(pressed_, {}))
            click(mouse->position());
        return false;
    case QEvent::MouseButtonDblClick:
        clickDelay_.stop();
        if (diagram_.kind == Diagram::Kind::OverTime)
            emit timesChosen(std::nullopt);
        return true;
    case QEvent::ContextMenu:
        emit menuWanted(static_cast<QContextMenuEvent*>(event)->globalPos());
        return true;
    case QEvent::ToolTip:
        if (const auto* asked = static_cast<QHelpEvent*>(event);
            asked->y() < canvas_->frame().top())
            QToolTip::showText(asked->globalPos(), plainTip(help()), this);
        return true;
    default:
        return false;
    }
}

void Chart::resizeEvent(QResizeEvent* /*event*/)
{
    canvas_->setGeometry(rect());
    menuButton_->setGeometry(width() - buttonSide, 0, buttonSide, buttonSide);
    emit stale();
}

void Chart::enterEvent(QEnterEvent* /*event*/)
{
    menuButton_->show();
}

void Chart::leaveEvent(QEvent* /*event*/)
{
    menuButton_->hide();
    pointAt({-1, -1});
}

PlotRequest Chart::request() const
{
    PlotRequest request = log_.request();
    request.times = times_;
    request.dots = std::max(width() - 50, 10);
    request.divisions = height() > 230 ? 4 : 2;
    return request;
}

bool Chart::awaitsChange() const
{
    const SampleColumn* x = log_.run().series.column(design().x.name);
    if (design().kind != Diagram::Kind::AgainstParameter || !x)
        return false;
    const SampleColumn::Summary values = x->summary(0, x->size());
    const std::span<const Ramp> ramps = log_.request().ramps;
    return values.lowest == values.highest
        && std::ranges::count(ramps, design().x.name, &Ramp::path) == 0;
}

void Chart::paintPointer(QPainter& painter) const
{
    if (pointedX_)
        paintUprightLine(painter, *canvas_, *pointedX_, look_.quietText);
    if (spot_) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(look_.text, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*spot_, 6, 6);
    }
}

void Chart::pointAt(const QPointF& pointer)
{
    prepare(times_); // The log may have moved on since the last painting.
    const ChartReadout readout = readoutAt(pointer, *canvas_, diagram_, plotter_, request());
    spot_ = readout.spot;
    if (!readout.text.isEmpty())
        QToolTip::showText(mapToGlobal(pointer.toPoint()) + QPoint(8, 0), readout.text, this);
    else if (pointer.y() < 0 || pointer.y() >= canvas_->frame().top())
        QToolTip::hideText();
    emit timePointedAt(readout.step ? std::optional(log_.run().series.timeAt(double(*readout.step)))
                                    : std::nullopt);
}

void Chart::click(const QPointF& pointer)
{
    prepare(times_);
    if (const auto step = readoutAt(pointer, *canvas_, diagram_, plotter_, request()).step) {
        clickedStep_ = *step;
        clickDelay_.start(QApplication::doubleClickInterval());
    }
}

QString Chart::help() const
{
    QStringList lines;
    const auto add = [&](const std::string& label, const Quantity& quantity) {
        const std::string unit = quantity.unit.empty() ? "" : " (" + quantity.unit + ")";
        if (!quantity.help.empty())
            lines << QString::fromStdString(label + unit + ": " + quantity.help);
    };
    for (const PlotDesign::Measure& measure : design().measures)
        add(measure.caption, measure.quantity);
    add("Against " + design().x.label, design().x);
    lines << captionOf(diagram_.note) << captionOf(diagram_.method);
    lines.removeDuplicates();
    lines.removeAll(QString());
    return lines.join('\n');
}

} // namespace volery
