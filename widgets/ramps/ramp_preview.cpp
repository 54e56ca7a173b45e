#include "widgets/ramps/ramp_preview.h"

#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"

#include <QPainter>

#include <algorithm>

namespace volery {

RampPreview::RampPreview()
{
    setAccessibleName(tr("Preview"));
    setFixedHeight(7 * fontMetrics().height());
}

void RampPreview::display(Ramp ramp, std::int64_t end, std::int64_t now)
{
    ramp_ = std::move(ramp);
    end_ = end;
    now_ = now;
    update();
}

void RampPreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().base());
    painter.drawRoundedRect(rect(), 6, 6);
    if (ramp_.points.empty())
        return;

    const QFont small = scaledFont(font(), 0.85);
    painter.setFont(small);
    const QFontMetrics metrics(small);
    const double line = metrics.height();
    const auto [lowest, highest] = std::ranges::minmax(ramp_.points, {}, &Ramp::Point::value);
    const QString low = numberText(lowest.value, 4);
    const QString high = numberText(highest.value, 4);
    const int gutter = std::max(metrics.horizontalAdvance(low), metrics.horizontalAdvance(high));
    const QRectF area = QRectF(rect()).adjusted(gutter + 16, line + 4, -12, -line - 10);

    const std::int64_t first = ramp_.points.front().step;
    const std::int64_t last = std::max(end_, first + 1);
    const auto xOf = [&](std::int64_t step) {
        return area.left()
             + area.width() * double(std::clamp(step, first, last) - first) / double(last - first);
    };
    const auto yOf = [&](double value) {
        const double span = highest.value - lowest.value;
        return area.bottom() - area.height() * (span > 0 ? (value - lowest.value) / span : 0.5);
    };

    QPolygonF curve;
    for (const Ramp::Point& point : ramp_.points) {
        if (ramp_.between == Ramp::Between::Hold && !curve.isEmpty())
            curve << QPointF(xOf(point.step), curve.back().y());
        curve << QPointF(xOf(point.step), yOf(point.value));
    }
    curve << QPointF(area.right(), curve.back().y());
    const double floor = area.bottom() + 4;
    painter.setBrush(faded(palette().color(QPalette::Highlight), 0.14));
    painter.drawPolygon(QPolygonF(curve)
                        << QPointF(area.right(), floor) << QPointF(area.left(), floor));
    painter.setPen(QPen(palette().highlight(), 1.6, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.drawPolyline(curve);

    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (const auto& [text, value] : {std::pair(low, lowest.value), {high, highest.value}})
        painter.drawText(QRectF(8, yOf(value) - line / 2, gutter, line), Qt::AlignRight, text);
    const QRectF below(area.left(), floor + 2, area.width(), line);
    painter.drawText(below, Qt::AlignLeft, tr("step %1").arg(countText(first)));
    painter.drawText(below, Qt::AlignRight, countText(last));

    const double x = xOf(now_);
    painter.setPen(palette().color(QPalette::Text));
    if (now_ >= first && now_ <= last)
        painter.drawLine(QPointF(x, line + 3), QPointF(x, floor));
    const QString now = now_ < first ? tr("← now") : now_ > last ? tr("now →") : tr("now");
    const double across = metrics.horizontalAdvance(now);
    painter.drawText(QPointF(std::min(x - across / 2, width() - across - 6), line - 1), now);
}

} // namespace volery
