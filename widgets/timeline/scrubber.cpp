#include "widgets/timeline/scrubber.h"

#include "widgets/controls/text.h"
#include "widgets/document/playback.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace volery {

namespace {

constexpr double handleRadius = 6;
constexpr double margin = handleRadius + 2;
constexpr double grooveHeight = 4;
constexpr double markReach = 4; ///< How near the pointer must be for a mark's tip, in pixels.
constexpr int mostTipLines = 8;

QString stepsOf(const EventMark& mark)
{
    return mark.firstStep == mark.lastStep
             ? QObject::tr("step %1").arg(countText(mark.firstStep))
             : QObject::tr("steps %1 to %2")
                   .arg(countText(mark.firstStep), countText(mark.lastStep));
}

} // namespace

Scrubber::Scrubber(Playback& playback)
    : playback_(playback)
{
    setObjectName("scrubber");
    setAccessibleName(tr("Timeline"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

std::int64_t Scrubber::lastStep() const
{
    return hold_ ? hold_->lastStep : playback_.extent().end.step;
}

double Scrubber::xOf(std::int64_t step) const
{
    const double share = lastStep() > 0 ? std::min(double(step) / double(lastStep()), 1.0) : 0;
    return margin + share * (width() - 2 * margin);
}

std::int64_t Scrubber::stepAt(double x) const
{
    return std::llround(std::clamp((x - margin) / (width() - 2 * margin), 0.0, 1.0)
                        * double(lastStep()));
}

void Scrubber::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || playback_.isLoading())
        return;
    hold_ = Hold{lastStep(), playback_.isPlaying()};
    playback_.setPlaying(false);
    sought_ = -1;
    dragTo(event->position().x());
}

void Scrubber::mouseMoveEvent(QMouseEvent* event)
{
    if (hold_)
        dragTo(event->position().x());
}

void Scrubber::mouseReleaseEvent(QMouseEvent* event)
{
    if (!hold_ || event->button() != Qt::LeftButton)
        return;
    if (std::exchange(hold_, std::nullopt)->wasPlaying)
        playback_.setPlaying(true);
    update();
}

void Scrubber::dragTo(double x)
{
    // The run may have made a few more steps before it paused.
    const std::int64_t step = stepAt(x) == lastStep() ? playback_.extent().end.step : stepAt(x);
    if (std::exchange(sought_, step) != step)
        playback_.seek(step);
    update();
}

bool Scrubber::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(tipAt(help->x())), this,
                       QRect(help->x() - 2, 0, 4, height()));
    return true;
}

QString Scrubber::tipAt(double x) const
{
    QStringList lines;
    for (const EventMark& mark : *playback_.extent().marks) {
        if (mark.firstStep > lastStep() || xOf(mark.firstStep) > x + markReach
            || xOf(mark.lastStep) < x - markReach)
            continue;
        if (lines.size() == mostTipLines) {
            lines << tr("and more");
            break;
        }
        lines << tr("%1, %2").arg(QString::fromStdString(mark.text), stepsOf(mark));
    }
    return lines.empty() ? tr("Go to step %1. A change made there starts a new branch.")
                               .arg(countText(stepAt(x)))
                         : lines.join('\n');
}

void Scrubber::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const double middle = std::round(height() * 0.55);
    const auto fillTo = [&](double x, QColor colour, float opacity) {
        colour.setAlphaF(opacity);
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(margin, middle - grooveHeight / 2, x - margin, grooveHeight),
                                grooveHeight / 2, grooveHeight / 2);
    };
    const QColor accent = palette().color(QPalette::Highlight);
    const std::int64_t step = playback_.extent().now.step;
    fillTo(width() - margin, palette().color(QPalette::PlaceholderText), 0.3F);
    fillTo(xOf(step), accent, 0.75F);
    paintMarks(painter, middle);

    // While a replay catches up with the handle, the filled part shows how far it has come.
    painter.setPen(QPen(palette().color(QPalette::Window), 1.5));
    painter.setBrush(hold_ || underMouse() ? accent : palette().color(QPalette::WindowText));
    painter.drawEllipse(QPointF(xOf(hold_ ? sought_ : step), middle), handleRadius, handleRadius);
}

void Scrubber::paintMarks(QPainter& painter, double middle) const
{
    const double above = middle - grooveHeight / 2 - 2;
    double coveredTo = 0;
    for (const EventMark& mark : *playback_.extent().marks) {
        if (mark.firstStep > lastStep())
            break;
        const double left = xOf(mark.firstStep);
        const double right = xOf(mark.lastStep);
        if (mark.isSwitch) {
            painter.setBrush(palette().color(QPalette::WindowText));
            painter.drawPolygon(
                QPolygonF({{left - 4, above - 7}, {left + 4, above - 7}, {left, above}}));
        } else if (right + 1 > coveredTo + 0.5) {
            coveredTo = right + 1;
            painter.setBrush(palette().color(QPalette::PlaceholderText));
            painter.drawRoundedRect(QRectF(left - 1, above - 5, right - left + 2, 5), 1, 1);
        }
    }
}

} // namespace volery
