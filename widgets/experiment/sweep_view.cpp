#include "widgets/experiment/sweep_view.h"

#include "widgets/controls/theme.h"
#include "widgets/film/plot_canvas.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace volery {

namespace {

constexpr QMargins margins{14, 7, 14, 4};
constexpr double meanReach = 18;
constexpr double dotReach = 4;

/// A figure's layout, with its titled axes, in the window's colours.
PlotLook lookFor(const QWidget& widget)
{
    PlotLook look = PlotLook::of(themeInForce(), widget.font());
    look.lineWidth = 1.6;
    look.isForPaper = true;
    return look;
}

} // namespace

SweepView::SweepView()
    : canvas_(new PlotCanvas(this))
{
    canvas_->hide();
    canvas_->setAttribute(Qt::WA_TransparentForMouseEvents);
    canvas_->plotLayout()->setMinimumMargins(margins);
    canvas_->paintOverlay = [this](QPainter& painter) { paintPick(painter); };
    setAccessibleName(tr("Results"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(380, 260);
}

void SweepView::setChart(std::optional<SweepChart> chart)
{
    chart_ = std::move(chart);
    if (!pickedPoint())
        setPick(std::nullopt);
    canvas_->setVisible(chart_.has_value());
    redraw();
}

QPointF SweepView::placeOf(const SweepChart::Point& point) const
{
    return canvas_->pixelOf(point.place);
}

void SweepView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(themeInForce().quietText);
    painter.drawText(rect().marginsRemoved(margins), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Choose what to vary and what to measure, and press Start.\n"
                        "The results fill in here. Sweep > Examples has some to try."));
}

void SweepView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        redraw(); // A new theme comes with a new style sheet.
}

void SweepView::resizeEvent(QResizeEvent* /*event*/)
{
    canvas_->resize(size());
    redraw();
}

void SweepView::mouseMoveEvent(QMouseEvent* event)
{
    setPick(pickAt(event->position()));
}

void SweepView::mouseReleaseEvent(QMouseEvent* event)
{
    setPick(pickAt(event->position()));
    if (pick_ && event->button() == Qt::LeftButton)
        emit activated();
}

void SweepView::leaveEvent(QEvent* /*event*/)
{
    setPick(std::nullopt);
}

void SweepView::keyPressEvent(QKeyEvent* event)
{
    static const std::map<int, QPointF> directions{{Qt::Key_Left, {-1, 0}},
                                                   {Qt::Key_Right, {1, 0}},
                                                   {Qt::Key_Up, {0, -1}},
                                                   {Qt::Key_Down, {0, 1}}};
    if (const auto direction = directions.find(event->key()); direction != directions.end())
        moveTowards(direction->second);
    else if (pick_ && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit activated();
    else
        event->ignore();
}

void SweepView::redraw()
{
    if (!chart_)
        return;
    const PlotLook look = lookFor(*this);
    canvas_->setBackground(themeInForce().window);
    canvas_->setDiagram(chart_->diagram, look,
                        std::max(canvas_->legendOf(chart_->diagram, look).rows(), 1));
    canvas_->replot(QCustomPlot::rpQueuedRefresh);
}

QRectF SweepView::cellOf(const SweepChart::Point& point) const
{
    return {canvas_->pixelOf({point.x - 0.5, point.row + 0.5}),
            canvas_->pixelOf({point.x + 0.5, point.row - 0.5})};
}

const SweepChart::Point* SweepView::pickedPoint() const
{
    if (!chart_ || !pick_)
        return nullptr;
    const auto found
        = std::ranges::find(chart_->points, pick_->combination, &SweepChart::Point::combination);
    return found == chart_->points.end() ? nullptr : &*found;
}

std::optional<SweepView::Pick> SweepView::pickAt(const QPointF& place) const
{
    if (!chart_)
        return std::nullopt;
    std::optional<Pick> nearest;
    double least = HUGE_VAL;
    const auto offer = [&](const Pick& pick, double distance) {
        if (distance < least) {
            nearest = pick;
            least = distance;
        }
    };
    for (const SweepChart::Point& point : chart_->points) {
        const double distance = QLineF(placeOf(point), place).length();
        if (chart_->diagram.map ? cellOf(point).contains(place) : distance < meanReach)
            offer({point.combination}, distance - dotReach); // It wins over the dots beneath it.
        for (const SweepChart::Replicate& dot : point.replicates) {
            const double gap = QLineF(canvas_->pixelOf({point.x, dot.value}), place).length();
            if (gap < dotReach)
                offer({point.combination, dot.run}, gap);
        }
    }
    return nearest;
}

/// Sideways along a curve or a row, and up or down to another.
void SweepView::moveTowards(const QPointF& direction)
{
    if (!chart_ || chart_->points.empty())
        return;
    const SweepChart::Point* from = pickedPoint();
    const SweepChart::Point* to = from ? from : &chart_->points.front();
    std::pair least(HUGE_VAL, HUGE_VAL);
    for (const SweepChart::Point& point : chart_->points) {
        if (!from || (point.row == from->row) != (direction.y() == 0))
            continue;
        const QPointF way = placeOf(point) - placeOf(*from);
        const std::pair distance(std::abs(way.x()), std::abs(way.y()));
        if (QPointF::dotProduct(way, direction) > 0 && distance < least) {
            to = &point;
            least = distance;
        }
    }
    setPick(Pick{to->combination});
}

void SweepView::setPick(const std::optional<Pick>& pick)
{
    if (std::exchange(pick_, pick) == pick)
        return;
    setCursor(pick ? Qt::PointingHandCursor : Qt::ArrowCursor);
    canvas_->replot(QCustomPlot::rpQueuedReplot);
    emit pickChanged();
}

void SweepView::paintPick(QPainter& painter) const
{
    const SweepChart::Point* point = pickedPoint();
    if (!point)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    if (chart_->diagram.map) {
        for (const QPen& pen : {QPen(Qt::black, 3.5), QPen(Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawRect(cellOf(*point));
        }
        return;
    }
    painter.setPen(QPen(themeInForce().text, 1.5));
    const auto dot = std::ranges::find(point->replicates, pick_->run.value_or(-1),
                                       &SweepChart::Replicate::run);
    if (dot == point->replicates.end())
        painter.drawEllipse(placeOf(*point), 7, 7);
    else
        painter.drawEllipse(canvas_->pixelOf({point->x, dot->value}), 4.5, 4.5);
}

} // namespace volery
