#include "widgets/controls/theme.h"
#include "widgets/film/plot_canvas.h"

#include <ranges>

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

/// A switch of behaviour is a line with its name, which has `room` until the next.
void paintSwitch(QPainter& painter, const PlotCanvas& canvas, double at, double room,
                 const std::string& text)
{
    constexpr double gap = 4;
    const QRectF area = canvas.frame();
    painter.setPen(QPen(canvas.look().quietText, 1, Qt::DashLine));
    painter.drawLine(QLineF(at, area.top(), at, area.bottom()));
    const QFontMetricsF metrics(canvas.look().smallFont);
    if (room - 2 * gap <= 2 * metrics.height())
        return;
    const QString name
        = metrics.elidedText(QString::fromStdString(text), Qt::ElideRight, room - 2 * gap);
    const double lowest = area.bottom() - 7 - metrics.height();
    const double travel = std::max(lowest - area.top() - 7, 0.0);
    std::vector<QRectF> boxes;
    for (const double share : {0.0, 1.0 / 3, 2.0 / 3, 1.0})
        boxes.emplace_back(at + gap, lowest - share * travel, metrics.horizontalAdvance(name) + 1,
                           metrics.height());
    painter.drawText(clearestOf(boxes, canvas), Qt::AlignVCenter, name);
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

void paintMarks(QCPPainter& painter, const PlotCanvas& canvas)
{
    const PlotLook& look = canvas.look();
    const QRectF area = canvas.frame();
    const auto xAt = [&](double value) {
        return std::clamp(std::floor(canvas.xAxis->coordToPixel(value)), -1e6, 1e6);
    };
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(look.smallFont);
    // From the right, so that only the last of the marks that share a pixel is painted.
    double nextSwitch = area.right();
    double nextNotch = area.right() + 2;
    for (const Diagram::Mark& mark : std::views::reverse(canvas.diagram().marks)) {
        const double at = xAt(mark.x);
        if (!mark.isSwitch && at < nextNotch) {
            const double width = std::max(xAt(mark.lastX) - at, 2 * look.lineWidth);
            painter.fillRect(QRectF(at, area.bottom() - 5, width, 5), look.quietText);
            nextNotch = at;
        } else if (mark.isSwitch && at < nextSwitch) {
            paintSwitch(painter, canvas, at + 0.5, nextSwitch - at, mark.text);
            nextSwitch = at;
        }
    }
    if (const std::optional<double> present = canvas.diagram().present) {
        QRectF future = area;
        future.setLeft(std::clamp(xAt(*present), area.left(), area.right()));
        painter.fillRect(future, faded(look.ground, PlotLook::futureDimming));
    }
}

void paintNotes(QCPPainter& painter, const PlotCanvas& canvas)
{
    const Diagram& diagram = canvas.diagram();
    const PlotLook& look = canvas.look();
    if (diagram.present)
        paintUprightLine(painter, canvas, *diagram.present, look.text);
    painter.setFont(look.smallFont);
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
