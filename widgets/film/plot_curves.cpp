#include "widgets/controls/theme.h"
#include "widgets/film/plot_canvas.h"

#include <QPaintEngine>

#include <span>

namespace volery {

namespace {

using Form = Diagram::Form;
using Scatter = QCPScatterStyle;

/// The library's curve, made quick for wide pens. It also shows a sample between two gaps.
class QuickCurve : public QCPCurve {
public:
    using QCPCurve::QCPCurve;

    double markerSpacing = 0; ///< A marker that is closer than this to the last is left out.

protected:
    void drawCurveLine(QCPPainter* painter, const QVector<QPointF>& points) const override
    {
        const auto isGap = [](const QPointF& at) { return !std::isfinite(at.x() + at.y()); };
        applyDefaultAntialiasingHint(painter);
        for (auto first = points.begin(); first != points.end();) {
            const auto stop = std::find_if(first, points.end(), isGap);
            drawPiece(*painter, {&*first, std::size_t(stop - first)});
            first = std::find_if_not(stop, points.end(), isGap);
        }
    }

    void drawScatterPlot(QCPPainter* painter, const QVector<QPointF>& points,
                         const QCPScatterStyle& style) const override
    {
        if (style.shape() == Scatter::ssSquare) {
            // For the thousands of faint dots, filling is much quicker than drawing a shape.
            const QSizeF size(style.size(), style.size());
            const QColor colour = style.brush().color();
            applyScattersAntialiasingHint(painter);
            for (const QPointF& point : points)
                painter->fillRect(QRectF(point - QPointF(size.width(), size.height()) / 2, size),
                                  colour);
            return;
        }
        QVector<QPointF> kept;
        for (const QPointF& point : points) {
            if (markerSpacing == 0 || kept.isEmpty()
                || QLineF(kept.back(), point).length() >= markerSpacing)
                kept << point;
        }
        QCPCurve::drawScatterPlot(painter, kept, style);
    }

private:
    void drawPiece(QPainter& painter, std::span<const QPointF> line) const
    {
        // Qt's raster engine takes quadratic time over a wide, jagged line, unless it gets it in
        // segments. The library can do that too, but only for solid lines on a widget.
        constexpr std::size_t fewPoints = 100;
        QPen stroke = pen();
        const bool isWide = stroke.widthF() * painter.deviceTransform().m11() > 1;
        const bool isRaster = painter.paintEngine()->type() == QPaintEngine::Raster;
        if (line.size() == 1) {
            painter.setPen(QPen(stroke.color(), 2 * stroke.widthF(), Qt::SolidLine, Qt::RoundCap));
            painter.drawPoint(line.front());
        } else if (!isWide || !isRaster || line.size() <= fewPoints) {
            painter.setPen(stroke);
            painter.drawPolyline(line.data(), int(line.size()));
        } else {
            const bool isDashed = stroke.style() != Qt::SolidLine;
            stroke.setCapStyle(isDashed ? Qt::FlatCap : Qt::SquareCap);
            painter.setPen(stroke);
            double length = 0;
            for (std::size_t index = 1; index < line.size(); ++index) {
                const QLineF segment(line[index - 1], line[index]);
                if (isDashed) {
                    stroke.setDashOffset(length / stroke.widthF());
                    painter.setPen(stroke);
                    length += segment.length();
                }
                painter.drawLine(segment);
            }
        }
    }
};

/// A rising branch of a loop is solid, and a falling one dashed.
QPen branchPen(Form form, const Diagram::Ink& ink, const PlotLook& look)
{
    QPen pen(look.colourOf(ink), std::max(look.lineWidth, 1.4), Qt::SolidLine, Qt::FlatCap,
             Qt::RoundJoin);
    if (form == Form::Falling)
        pen.setDashPattern({2.5, 1.5});
    return pen;
}

/// Full and to the right on a rising branch, hollow and to the left on a falling one.
Scatter arrowhead(Form form, const Diagram::Ink& ink, const PlotLook& look)
{
    const double size = (ink.ghost ? 0.75 : 1) * look.markerSize;
    const double ahead = form == Form::Rising ? size : -size;
    QPainterPath path;
    path.addPolygon(
        QPolygonF{{ahead, 0}, {-0.7 * ahead, 0.85 * size}, {-0.7 * ahead, -0.85 * size}});
    path.closeSubpath();
    const QColor colour = look.colourOf(ink);
    return {path,
            QPen(colour, std::max(0.7 * look.lineWidth, 1.0), Qt::SolidLine, Qt::FlatCap,
                 Qt::MiterJoin),
            form == Form::Rising ? colour : look.ground};
}

/// Adds the plottables for one curve of a diagram.
class CurveMaker {
public:
    CurveMaker(PlotCanvas& canvas, const Diagram::Curve& curve, double radius)
        : canvas_(canvas)
        , look_(canvas.look())
        , curve_(curve)
        , yAxis_(curve.isOnRight ? canvas.yAxis2 : canvas.yAxis)
        , colour_(look_.colourOf(curve.ink))
        , radius_(radius)
    {
    }

    void make() const
    {
        const Points points = curve_.points;
        switch (curve_.form) {
        case Form::Area:
            add(points, Qt::NoPen).setBrush(faded(look_.quietText, 0.2));
            break;
        case Form::Dots: {
            // Whole pixels are much quicker, and the window paints these many times a second.
            const bool isFine = look_.lineWidth <= 1;
            add(points, Qt::NoPen,
                {Scatter::ssSquare, QPen(Qt::NoPen), faded(colour_, curve_.ink.ghost ? 0.7 : 0.35),
                 isFine ? 2 : 1.3 * look_.lineWidth})
                .setAntialiasedScatters(!isFine);
            break;
        }
        case Form::Line:
            addLine();
            break;
        case Form::Rising:
        case Form::Falling:
            add(points, branchPen(curve_.form, curve_.ink, look_),
                arrowhead(curve_.form, curve_.ink, look_))
                .markerSpacing
                = 2.6 * look_.markerSize;
            break;
        case Form::Bars:
            addBars();
            break;
        case Form::Head:
            // Among a loop's many marks, the present needs to stand out.
            if (!look_.isForPaper && canvas_.diagram().kind == Diagram::Kind::OverTime)
                addDiscs(0.9 * look_.markerSize, QPen(look_.ground, 1), colour_);
            else if (!look_.isForPaper)
                addDiscs(1.15 * look_.markerSize, QPen(look_.ground, 1), look_.text);
            break;
        case Form::Replicates:
            addDiscs(1.9, Qt::NoPen, faded(colour_, 0.28));
            break;
        case Form::Means:
            addMeans();
            break;
        case Form::Rings:
            addDiscs(radius_ + 1, QPen(colour_, 1.2),
                     canvas_.diagram().map ? QBrush() : QBrush(look_.ground));
            break;
        case Form::Crosses:
            add(points, Qt::NoPen,
                {Scatter::ssCross, QPen(colour_, 1.2, Qt::SolidLine, Qt::RoundCap), QBrush(),
                 canvas_.diagram().map ? 2 * radius_ + 1 : 7});
            break;
        }
    }

private:
    using Points = std::span<const Diagram::Point>;

    QuickCurve& add(Points points, const QPen& pen, const Scatter& marker = {}) const
    {
        QVector<QCPCurveData> data;
        data.reserve(std::ssize(points));
        for (const Diagram::Point& point : points) {
            const bool isGap = !std::isfinite(point.x + point.y);
            data.emplace_back(double(data.size()), point.x, isGap ? qQNaN() : point.y);
        }
        auto* made = new QuickCurve(canvas_.xAxis, yAxis_); // The canvas owns it.
        made->data()->set(data, true);
        made->setPen(pen);
        made->setLineStyle(pen.style() == Qt::NoPen ? QCPCurve::lsNone : QCPCurve::lsLine);
        made->setScatterStyle(marker);
        return *made;
    }

    void addDiscs(double radius, const QPen& outline, const QBrush& fill) const
    {
        add(curve_.points, Qt::NoPen, {Scatter::ssCircle, outline, fill, 2 * radius});
    }

    /// What lies after the present is dimmed, unless it belongs to a pinned run.
    void addLine() const
    {
        Points points = curve_.points;
        QPen pen = look_.penOf(curve_.ink);
        if (const auto present = canvas_.diagram().present; present && !curve_.ink.ghost) {
            const auto past
                = std::size_t(std::ranges::upper_bound(points, *present, {}, &Diagram::Point::x)
                              - points.begin());
            pen.setColor(blend(colour_, look_.ground, PlotLook::futureDimming));
            add(points.subspan(past > 0 ? past - 1 : 0), pen).setLayer("grid"); // Under the rest.
            pen.setColor(colour_);
            points = points.first(past);
        }
        add(points, pen);
    }

    /// A pinned run has only the outline.
    void addBars() const
    {
        const Points edges = curve_.points;
        if (edges.size() < 2)
            return;
        auto* bars = new QCPBars(canvas_.xAxis, yAxis_);
        bars->setPen(Qt::NoPen);
        bars->setBrush(faded(colour_, 0.4));
        bars->setWidth(0.86 * (edges[1].x - edges[0].x));
        bars->setVisible(!curve_.ink.ghost);
        std::vector<Diagram::Point> outline{{edges.front().x, 0}};
        for (std::size_t bin = 0; bin + 1 < edges.size(); ++bin) {
            bars->addData((edges[bin].x + edges[bin + 1].x) / 2, edges[bin].y);
            outline.insert(outline.end(), {edges[bin], {edges[bin + 1].x, edges[bin].y}});
        }
        outline.push_back({edges.back().x, 0});
        add(outline, look_.penOf(curve_.ink));
    }

    void addMeans() const
    {
        const QPen thin(colour_, 1);
        auto* intervals = new QCPErrorBars(canvas_.xAxis, yAxis_);
        intervals->setDataPlottable(&add(curve_.points, look_.penOf(curve_.ink),
                                         {Scatter::ssCircle, thin, colour_, 2 * radius_ - 1}));
        intervals->setData({curve_.errors.begin(), curve_.errors.end()});
        intervals->setPen(thin);
        intervals->setAntialiased(true);
        intervals->setSymbolGap(0);
        intervals->setWhiskerWidth(2 * radius_);

        // An interval that goes on beyond the frame ends in an arrow.
        for (const double side : {-1, 1}) {
            const double end = side > 0 ? yAxis_->range().upper : yAxis_->range().lower;
            std::vector<Diagram::Point> tips;
            for (std::size_t index = 0; index < curve_.errors.size(); ++index) {
                if (side * (end - curve_.points[index].y) < curve_.errors[index])
                    tips.push_back({curve_.points[index].x, end});
            }
            QPainterPath arrow;
            const double back = side * (1 + 1.5 * radius_);
            arrow.addPolygon(QPolygonF{{-radius_, back}, {0, side}, {radius_, back}});
            add(tips, Qt::NoPen, {arrow, thin});
        }
    }

    PlotCanvas& canvas_;
    const PlotLook& look_;
    const Diagram::Curve& curve_;
    QCPAxis* yAxis_;
    QColor colour_;
    double radius_;
};

/// Of the markers of means and of a map's cells, which shrink where there are many.
double markerRadius(const PlotCanvas& canvas)
{
    double spacing = canvas.width();
    for (const Diagram::Curve& curve : canvas.diagram().curves) {
        if (curve.form == Form::Means)
            spacing = std::min(spacing, canvas.width() / double(curve.points.size() + 1));
    }
    if (const auto& map = canvas.diagram().map) {
        const double rows = double(map->values.size()) / map->columns;
        spacing = std::min(double(canvas.width()) / map->columns, canvas.height() / rows) / 2;
    }
    return std::clamp(spacing / 3.5, 1.2, 3.2);
}

} // namespace

void addCurves(PlotCanvas& canvas)
{
    const double radius = markerRadius(canvas);
    for (const Diagram::Curve& curve : canvas.diagram().curves)
        CurveMaker(canvas, curve, radius).make();
}

void paintSign(QCPPainter& painter, const QRectF& area, Form form, const Diagram::Ink& ink,
               const PlotLook& look)
{
    const QPointF middle(area.center().x(), std::floor(area.center().y()) + 0.5);
    QPen pen = form == Form::Line ? look.penOf(ink) : branchPen(form, ink, look);
    pen.setWidthF(std::max(pen.widthF(), 1.4));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    painter.drawPolyline(QPolygonF{{area.left(), middle.y()}, {area.right(), middle.y()}});
    if (form != Form::Line) {
        const Scatter marker = arrowhead(form, ink, look);
        marker.applyTo(&painter, pen);
        marker.drawShape(&painter, middle);
    }
    painter.restore();
}

} // namespace volery
