#include "widgets/import/preview_picture.h"

#include "volery/geometry/shapes/outline.h"
#include "widgets/controls/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace volery {

namespace {

QPointF pointOf(const Vec2& point)
{
    return {point.x(), point.y()};
}

QTransform viewOf(const Drawing& drawing, const QSize& size)
{
    constexpr int margin = 18;
    Box box = boundsOf(drawing, partsCalled(drawing, {}));
    if (drawing.pageIsWorld)
        box = box.united(*drawing.page);
    const Vec2 extent = box.size() + Vec2{1e-12, 1e-12};
    const double scale = std::min(std::max(size.width() - 2 * margin, 1) / extent.x(),
                                  std::max(size.height() - 2 * margin, 1) / extent.y());
    const Vec2 middle = (box.low + box.high) / 2;
    return {scale,
            0,
            0,
            -scale,
            size.width() / 2.0 - middle.x() * scale,
            size.height() / 2.0 + middle.y() * scale};
}

/// Lines and outlines are at least `leastWidth` pixels wide.
void paint(QPainter& painter, const Shape& shape, const QTransform& toPixels, const QColor& fill,
           const QColor& stroke, double leastWidth)
{
    const auto inPixels = [&](const std::vector<Vec2>& points, bool isClosed) {
        QPolygonF chain;
        for (const Vec2& point : points)
            chain << toPixels.map(pointOf(point));
        if (isClosed)
            chain << QPointF(chain.front());
        return chain;
    };
    QPen pen(stroke, leastWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (const auto* line = std::get_if<Line>(&shape)) {
        pen.setWidthF(std::max(leastWidth, line->thickness * toPixels.m11()));
        painter.setPen(pen);
        painter.drawPolyline(inPixels(line->points, line->closed));
        return;
    }
    QPainterPath path;
    for (const Ring& ring : rings(shape, 0.1 / toPixels.m11()))
        path.addPolygon(inPixels(ring, true));
    painter.fillPath(path, fill);
    painter.strokePath(path, pen);
}

QImage blank(const PreviewPaper& paper)
{
    QImage image(paper.size * paper.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(paper.pixelRatio);
    image.fill(Qt::transparent);
    return image;
}

QColor faded(QColor colour, float opacity)
{
    colour.setAlphaF(opacity);
    return colour;
}

QImage ownersOf(const Drawing& drawing, const QTransform& toPixels, const QSize& size)
{
    constexpr double reach = 4;
    QImage owners(size, QImage::Format_RGB32);
    owners.fill(Qt::black);
    QPainter painter(&owners);
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        const QColor number = QColor::fromRgb(static_cast<QRgb>(index + 1));
        for (const Shape& shape : drawing.parts[index].shapes)
            paint(painter, shape, toPixels, number, number, reach);
    }
    return owners;
}

} // namespace

PreviewPicture previewPicture(const Drawing& drawing, const PartChoice& chosen,
                              const WallArrangement* arrangement, const PreviewPaper& paper)
{
    const Theme& theme = *paper.theme;
    const QTransform toPixels = viewOf(drawing, paper.size);
    PreviewPicture result{blank(paper), ownersOf(drawing, toPixels, paper.size), toPixels};
    QPainter painter(&result.image);
    painter.setRenderHint(QPainter::Antialiasing);

    QTransform worldToPixels;
    if (arrangement != nullptr) {
        worldToPixels
            = QTransform::fromTranslate(-arrangement->offset.x(), -arrangement->offset.y())
            * QTransform::fromScale(1 / arrangement->scale, 1 / arrangement->scale) * toPixels;
        paint(painter, Rectangle{arrangement->worldSize / 2, arrangement->worldSize}, worldToPixels,
              toQColor(theme.scene.ground), toQColor(theme.scene.border), 1);
    }
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        if (chosen[index] && arrangement != nullptr)
            continue;
        for (const Shape& shape : drawing.parts[index].shapes)
            paint(painter, shape, toPixels, faded(theme.quietText, 0.06F),
                  faded(theme.quietText, 0.35F), 1);
    }
    if (arrangement != nullptr) {
        const QColor wall = toQColor(theme.scene.wall);
        for (const Wall& each : arrangement->walls)
            paint(painter, each.shape, worldToPixels, wall,
                  std::holds_alternative<Line>(each.shape) ? theme.text : faded(theme.text, 0.8F),
                  1);
    }
    painter.end();
    return result;
}

QImage highlight(const Drawing& drawing, const std::vector<std::size_t>& parts,
                 const QTransform& toPixels, const PreviewPaper& paper)
{
    QImage image = blank(paper);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::size_t part : parts) {
        for (const Shape& shape : drawing.parts[part].shapes)
            paint(painter, shape, toPixels, faded(paper.theme->accent, 0.45F), paper.theme->accent,
                  1.5);
    }
    painter.end();
    return image;
}

} // namespace volery
