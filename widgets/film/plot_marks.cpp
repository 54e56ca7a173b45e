#include "widgets/controls/theme.h"
#include "widgets/film/plot_canvas.h"

#include <ranges>
#include <utility>

namespace volery {

namespace {

/// The first of the boxes that the fewest lines run through.
QRectF clearestOf(const std::vector<QRectF>& boxes, const PlotCanvas& canvas)
{
    constexpr int parts = 8;
    std::vector<QPointF> samples;
    for (const Diagram::Curve& curve : canvas.diagram().curves) {
        if (curve.form != Diagram::Form::Line && !Diagram::isBranch(curve.form))
            continue;
        for (std::size_t index = 1; index < curve.points.size(); ++index) {
            const QLineF line(canvas.pixelOf(curve.points[index - 1], curve.isOnRight),
                              canvas.pixelOf(curve.points[index], curve.isOnRight));
            const bool isNear = std::ranges::any_of(boxes, [&](const QRectF& box) {
                return line.x2() >= box.left() && line.x1() <= box.right();
            });
            for (int part = 0; isNear && !std::isnan(line.dy()) && part <= parts; ++part)
                samples.push_back(line.pointAt(double(part) / parts));
        }
    }
    return std::ranges::min(boxes, {}, [&](const QRectF& box) {
        const QRectF near = box.adjusted(-3, -3, 3, 3);
        return std::ranges::count_if(samples, [&](const QPointF& at) { return near.contains(at); });
    });
}

/// The column of pixels in which `x` of the diagram lies.
double pixelColumnOf(const PlotCanvas& canvas, double x)
{
    return std::clamp(std::floor(canvas.xAxis->coordToPixel(x)), -1e6, 1e6);
}

/// Beside the line of a switch of behaviour, which has `room` until the next.
void paintSwitchName(QPainter& painter, const PlotCanvas& canvas, const Diagram::Mark& mark,
                     double room)
{
    constexpr double gap = 4;
    const PlotLook& look = canvas.look();
    const QFontMetricsF metrics(look.smallFont);
    if (room - 2 * gap <= 2 * metrics.height())
        return;
    const QString name
        = metrics.elidedText(QString::fromStdString(mark.text), Qt::ElideRight, room - 2 * gap);
    const double lowest = canvas.frame().bottom() - 7 - metrics.height();
    const double travel = std::max(lowest - canvas.frame().top() - 7, 0.0);
    std::vector<QRectF> boxes;
    for (const double share : {0.0, 1.0 / 3, 2.0 / 3, 1.0})
        boxes.emplace_back(pixelColumnOf(canvas, mark.x) + 0.5 + gap, lowest - share * travel,
                           metrics.horizontalAdvance(name) + 1, metrics.height());
    const QRectF box = clearestOf(boxes, canvas);
    const bool isFuture = mark.x >= canvas.diagram().present.value_or(HUGE_VAL);

    painter.save();
    painter.setClipRect(canvas.frame());
    // A narrow plot may have no clear place, so curves fade where they pass behind the name.
    painter.fillRect(box.adjusted(-2, 0, 1, 0), faded(look.ground, 0.85));
    painter.setPen(blend(look.quietText, look.ground, isFuture ? PlotLook::futureDimming : 0));
    painter.drawText(box, Qt::AlignVCenter, name);
    painter.restore();
}

void paintBranchKey(QCPPainter& painter, const PlotCanvas& canvas)
{
    std::vector<Diagram::Entry> keys = canvas.diagram().legend;
    std::erase_if(keys, [](const auto& entry) { return !Diagram::isBranch(entry.sign); });
    if (keys.empty())
        return;
    const QFontMetricsF metrics(canvas.look().smallFont);
    const double indent = PlotLegend::signWidth + PlotLegend::wordGap;
    const QSizeF size(indent + metrics.horizontalAdvance(QString::fromStdString(keys.back().label)),
                      2 * metrics.height());
    const QRectF room = canvas.frame().adjusted(6, 6, -6 - size.width(), -6 - size.height());
    std::vector<QRectF> boxes;
    for (const QPointF& corner :
         {room.bottomRight(), room.topRight(), room.topLeft(), room.bottomLeft(),
          QPointF(room.right(), room.center().y()), QPointF(room.left(), room.center().y())})
        boxes.emplace_back(corner, size);
    QPointF corner = clearestOf(boxes, canvas).topLeft();
    for (const Diagram::Entry& key : keys) {
        paintSign(painter, {corner, QSizeF(PlotLegend::signWidth, metrics.height())}, *key.sign,
                  key.ink, canvas.look());
        painter.drawText(corner + QPointF(indent, metrics.ascent()),
                         QString::fromStdString(key.label));
        corner.ry() += metrics.height();
    }
}

} // namespace

void paintMarks(QPainter& painter, const PlotCanvas& canvas)
{
    const PlotLook& look = canvas.look();
    const QRectF area = canvas.frame();
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(look.quietText, 1, Qt::DashLine));
    // From the right, so that only the last of the marks that share a pixel is painted.
    double nextSwitch = area.right();
    double nextNotch = area.right() + 2;
    for (const Diagram::Mark& mark : std::views::reverse(canvas.diagram().marks)) {
        const double at = pixelColumnOf(canvas, mark.x);
        if (!mark.isSwitch && at < nextNotch) {
            const double width
                = std::max(pixelColumnOf(canvas, mark.lastX) - at, 2 * look.lineWidth);
            painter.fillRect(QRectF(at, area.bottom() - 5, width, 5), look.quietText);
            nextNotch = at;
        } else if (mark.isSwitch && at < nextSwitch) {
            painter.drawLine(QLineF(at + 0.5, area.top(), at + 0.5, area.bottom()));
            nextSwitch = at;
        }
    }
    if (const std::optional<double> present = canvas.diagram().present) {
        QRectF future = area;
        future.setLeft(std::clamp(pixelColumnOf(canvas, *present), area.left(), area.right()));
        painter.fillRect(future, faded(look.ground, PlotLook::futureDimming));
    }
}

void paintNotes(QCPPainter& painter, const PlotCanvas& canvas)
{
    const Diagram& diagram = canvas.diagram();
    const PlotLook& look = canvas.look();
    painter.setFont(look.smallFont);
    double nextSwitch = canvas.frame().right();
    for (const Diagram::Mark& mark : std::views::reverse(diagram.marks)) {
        if (const double at = pixelColumnOf(canvas, mark.x); mark.isSwitch && at < nextSwitch)
            paintSwitchName(painter, canvas, mark, std::exchange(nextSwitch, at) - at);
    }
    if (diagram.present)
        paintUprightLine(painter, canvas, *diagram.present, look.text);
    painter.setPen(look.quietText);
    if (!diagram.remark.empty()) {
        painter.drawText(canvas.frame().adjusted(0, 3, -5, 0), Qt::AlignRight | Qt::AlignTop,
                         QString::fromStdString(diagram.remark));
    } else if (!look.isForPaper) {
        paintBranchKey(painter, canvas);
    }
}

void paintUprightLine(QPainter& painter, const PlotCanvas& canvas, double x, const QColor& colour)
{
    const QRectF area = canvas.frame();
    if (canvas.xAxis->range().contains(x)) {
        painter.fillRect(
            QRectF(std::floor(canvas.xAxis->coordToPixel(x)), area.top(), 1, area.height()),
            colour);
    }
}

} // namespace volery
