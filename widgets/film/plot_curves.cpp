#include "widgets/film/plot_curves.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <ranges>

namespace volery {

namespace {

using Form = Diagram::Form;

/// Keeps a point that is far outside within what a painter can draw.
double shareOf(double value, Range range)
{
    return std::clamp((value - range.min) / (range.max - range.min), -1e4, 1e4);
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(float(opacity));
    return colour;
}

/// The stretches between gaps.
std::vector<QPolygonF> piecesOf(const Diagram::Curve& curve, const PlotFrame& frame)
{
    std::vector<QPolygonF> pieces(1);
    for (const Diagram::Point& point : curve.points) {
        if (std::isfinite(point.x) && std::isfinite(point.y))
            pieces.back().append(frame.at(point, curve.isOnRight));
        else if (!pieces.back().isEmpty())
            pieces.emplace_back();
    }
    return pieces;
}

void paintLine(QPainter& painter, const QPolygonF& line, QPen pen)
{
    // A raster painter takes quadratic time over a wide, jagged line, unless it gets it in bits.
    constexpr qsizetype fewPoints = 100;
    const bool isWide = pen.widthF() * painter.deviceTransform().m11() > 1;
    const bool isRaster = painter.paintEngine()->type() == QPaintEngine::Raster;
    if (line.size() == 1) {
        painter.setPen(QPen(pen.color(), 2 * pen.widthF(), Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(line.front());
    } else if (!isWide || !isRaster || line.size() <= fewPoints) {
        painter.setPen(pen);
        painter.drawPolyline(line);
    } else {
        const bool isDashed = pen.style() != Qt::SolidLine;
        pen.setCapStyle(isDashed ? Qt::FlatCap : Qt::SquareCap);
        painter.setPen(pen);
        double length = 0;
        for (qsizetype index = 1; index < line.size(); ++index) {
            const QLineF segment(line[index - 1], line[index]);
            if (isDashed) {
                pen.setDashOffset(std::exchange(length, length + segment.length()) / pen.widthF());
                painter.setPen(pen);
            }
            painter.drawLine(segment);
        }
    }
}

void paintDots(QPainter& painter, const QPolygonF& dots, const QColor& colour, const PlotLook& look)
{
    // Whole pixels are much quicker, and the window paints these many times a second.
    const bool isFine = look.lineWidth <= 1;
    const double side = isFine ? 2 : 1.3 * look.lineWidth;
    painter.setRenderHint(QPainter::Antialiasing, !isFine);
    for (const QPointF& dot : dots)
        painter.fillRect(QRectF(dot - QPointF(side, side) / 2, QSizeF(side, side)), colour);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// A rising branch is solid, with full arrowheads to the right. A falling one is dashed, with
/// hollow ones to the left.
void paintBranch(QPainter& painter, const QPolygonF& line, Form form, const Diagram::Ink& ink,
                 const PlotLook& look, bool hasEndMarkers = true)
{
    const bool rises = form == Form::Rising;
    const QColor colour = look.colourOf(ink);
    QPen pen(colour, std::max(look.lineWidth, 1.4), Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (!rises)
        pen.setDashPattern({2.5, 1.5});
    painter.setPen(pen);
    painter.drawPolyline(line);

    const double size = (ink.ghost ? 0.75 : 1) * look.markerSize;
    const double ahead = rises ? size : -size;
    painter.setPen(QPen(colour, std::max(0.7 * look.lineWidth, 1.0), Qt::SolidLine, Qt::FlatCap,
                        Qt::MiterJoin));
    painter.setBrush(rises ? colour : look.ground);
    std::optional<QPointF> last;
    for (const QPointF& point : hasEndMarkers ? line : QPolygonF(line.mid(1, line.size() - 2))) {
        if (last && QLineF(*last, point).length() < 2.6 * size)
            continue;
        last = point;
        painter.drawPolygon(QPolygonF{point + QPointF(ahead, 0),
                                      point + QPointF(-0.7 * ahead, 0.85 * size),
                                      point + QPointF(-0.7 * ahead, -0.85 * size)});
    }
}

void paintBars(QPainter& painter, const QPolygonF& corners, double base, const Diagram::Ink& ink,
               const PlotLook& look)
{
    QPolygonF outline;
    for (qsizetype bin = 0; bin + 1 < corners.size(); ++bin) {
        const QPointF end(corners[bin + 1].x(), corners[bin].y());
        outline << corners[bin] << end;
        if (!ink.ghost) {
            const double gap = std::min(0.5, (end.x() - corners[bin].x()) / 8);
            painter.fillRect(QRectF(corners[bin] + QPointF(gap, 0), QPointF(end.x() - gap, base)),
                             faded(look.colourOf(ink), 0.4));
        }
    }
    if (outline.isEmpty())
        return;
    outline.prepend({outline.front().x(), base});
    outline.append({outline.back().x(), base});
    painter.setPen(look.penOf(ink));
    painter.drawPolyline(outline);
}

void paintPiece(QPainter& painter, const Diagram::Curve& curve, const QPolygonF& piece,
                const PlotFrame& frame, const PlotLook& look)
{
    const QColor colour = look.colourOf(curve.ink);

    switch (curve.form) {
    case Form::Area:
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(look.quietText, 0.2));
        painter.drawPolygon(piece);
        break;
    case Form::Dots:
        paintDots(painter, piece, faded(colour, curve.ink.ghost ? 0.7 : 0.35), look);
        break;
    case Form::Line:
        paintLine(painter, piece, look.penOf(curve.ink));
        break;
    case Form::Rising:
    case Form::Falling:
        paintBranch(painter, piece, curve.form, curve.ink, look);
        break;
    case Form::Bars:
        paintBars(painter, piece, frame.yAt(0, false), curve.ink, look);
        break;
    case Form::Head:
        if (look.isForPaper)
            break;
        // Among a loop's many marks, the present needs to stand out.
        const bool isOverTime = frame.diagram.kind == Diagram::Kind::OverTime;
        const double radius = (isOverTime ? 0.9 : 1.15) * look.markerSize;
        painter.setPen(QPen(look.ground, 1));
        painter.setBrush(isOverTime ? colour : look.text);
        painter.drawEllipse(piece.front(), radius, radius);
        break;
    }
}

/// `box` at the height where it covers least of the curves, and low if there is a choice.
QRectF clearestPlace(QRectF box, const PlotFrame& frame)
{
    constexpr int places = 4;
    constexpr double margin = 7;
    std::vector<QRectF> strokes;
    for (const Diagram::Curve& curve : frame.diagram.curves) {
        for (const QPolygonF& piece : piecesOf(curve, frame)) {
            for (qsizetype index = 1; index < piece.size(); ++index) {
                if (piece[index].x() >= box.left() && piece[index - 1].x() <= box.right())
                    strokes.push_back(
                        QRectF(piece[index - 1], piece[index]).normalized().adjusted(-1, -1, 1, 1));
            }
        }
    }
    std::array<QRectF, places> boxes;
    const double travel = std::max(frame.area.height() - box.height() - 2 * margin, 0.0);
    for (int place = 0; place < places; ++place) {
        box.moveBottom(frame.area.bottom() - margin - travel * place / (places - 1));
        boxes[place] = box;
    }
    return std::ranges::min(boxes, {}, [&](const QRectF& each) {
        return std::ranges::count_if(strokes,
                                     [&](const QRectF& stroke) { return each.intersects(stroke); });
    });
}

/// A switch of behaviour is a line with its name, and any other event a notch on the time axis.
void paintMarks(QPainter& painter, const PlotFrame& frame, const PlotLook& look)
{
    constexpr double gap = 4;
    const QRectF& area = frame.area;
    const QFontMetricsF metrics(look.smallFont);
    painter.setFont(look.smallFont);
    double nextSwitch = area.right();
    double nextNotch = area.right() + 2;
    for (const Diagram::Mark& mark : std::views::reverse(frame.diagram.marks)) {
        const double at = std::floor(frame.xAt(mark.x)) + 0.5;
        if (!mark.isSwitch && at < nextNotch) {
            const double width = std::max(frame.xAt(mark.lastX) - at, 2 * look.lineWidth);
            painter.fillRect(QRectF(at - 0.5, area.bottom() - 5, width, 5), look.quietText);
            nextNotch = at;
        } else if (mark.isSwitch && at < nextSwitch) {
            painter.setPen(QPen(look.quietText, 1, Qt::DashLine));
            painter.drawLine(QLineF(at, area.top(), at, area.bottom()));
            if (const double room = nextSwitch - at - 2 * gap; room > 2 * metrics.height()) {
                const QString name
                    = metrics.elidedText(QString::fromStdString(mark.text), Qt::ElideRight, room);
                QRectF box(at + gap, 0, metrics.horizontalAdvance(name) + 1, metrics.height());
                painter.drawText(clearestPlace(box, frame), Qt::AlignVCenter, name);
            }
            nextSwitch = at;
        }
    }
}

} // namespace

double PlotFrame::xAt(double value) const
{
    return area.left() + area.width() * shareOf(value, diagram.x.range);
}

double PlotFrame::yAt(double value, bool isOnRight) const
{
    const Diagram::Axis& axis = isOnRight ? *diagram.right : diagram.left;
    return area.bottom() - area.height() * shareOf(value, axis.range);
}

void paintCurves(QPainter& painter, const PlotFrame& frame, const PlotLook& look)
{
    const Diagram& diagram = frame.diagram;
    const auto paintAll = [&](const auto& isDue) {
        for (const Diagram::Curve& curve : diagram.curves | std::views::filter(isDue)) {
            for (const QPolygonF& piece : piecesOf(curve, frame)) {
                if (!piece.isEmpty())
                    paintPiece(painter, curve, piece, frame, look);
            }
        }
    };
    painter.save();
    painter.setClipRect(frame.area, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarks(painter, frame, look);
    paintAll([](const Diagram::Curve& curve) { return curve.form != Form::Head; });
    if (diagram.present) {
        const double at = std::floor(frame.xAt(*diagram.present));
        QRectF future = frame.area;
        future.setLeft(std::clamp(at, future.left(), future.right()));
        painter.save();
        painter.setClipRect(future, Qt::IntersectClip);
        painter.fillRect(future, faded(look.ground, 0.62));
        paintAll([](const Diagram::Curve& curve) { return curve.ink.ghost.has_value(); });
        painter.restore();
        painter.fillRect(QRectF(at, frame.area.top(), 1, frame.area.height()), look.text);
    }
    paintAll([](const Diagram::Curve& curve) { return curve.form == Form::Head; });
    painter.setFont(look.smallFont);
    painter.setPen(look.quietText);
    painter.drawText(frame.area.adjusted(0, 3, -5, 0), Qt::AlignRight | Qt::AlignTop,
                     QString::fromStdString(diagram.remark));
    painter.restore();
}

void paintSign(QPainter& painter, const QRectF& area, Form form, const Diagram::Ink& ink,
               const PlotLook& look)
{
    const double y = std::floor(area.center().y()) + 0.5;
    const QPolygonF line{{area.left(), y}, {area.center().x(), y}, {area.right(), y}};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (form == Form::Line) {
        QPen pen = look.penOf(ink);
        pen.setWidthF(std::max(pen.widthF(), 1.4));
        painter.setPen(pen);
        painter.drawPolyline(line);
    } else {
        paintBranch(painter, line, form, ink, look, false);
    }
    painter.restore();
}

} // namespace volery
