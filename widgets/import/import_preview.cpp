#include "widgets/import/import_preview.h"

#include "volery/geometry/shapes/outline.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace volery {

namespace {

/// How the widget looks now, for painting its pictures on another thread.
struct PreviewLook {
    explicit PreviewLook(const QWidget& widget)
        : size(widget.size())
        , pixelRatio(widget.devicePixelRatioF())
    {
    }

    QSize size;
    double pixelRatio;
    const Theme* theme = &themeInForce();
};

QTransform viewOf(const Drawing& drawing, const QSize& size)
{
    constexpr int margin = 18;
    Box box = boundsOf(drawing, partsCalled(drawing, {}));
    if (drawing.pageIsWorld)
        box = box.united(*drawing.page);
    const Vec2 extent = box.size() + Vec2{1e-12, 1e-12};
    const double scale = std::min(std::max(size.width() - 2 * margin, 1) / extent.x(),
                                  std::max(size.height() - 2 * margin, 1) / extent.y());
    const Vec2 middle = box.middle();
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
            chain << toPixels.map(QPointF(point.x(), point.y()));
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

QImage blank(const PreviewLook& look)
{
    QImage image(look.size * look.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(look.pixelRatio);
    image.fill(Qt::transparent);
    return image;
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

/// The walls and world of `arrangement`, if it is not null, over faint copies of the parts that are
/// not chosen.
PreviewPicture previewPicture(const Drawing& drawing, const PartChoice& chosen,
                              const WallArrangement* arrangement, const PreviewLook& look)
{
    const Theme& theme = *look.theme;
    const QTransform toPixels = viewOf(drawing, look.size);
    PreviewPicture result{blank(look), ownersOf(drawing, toPixels, look.size), toPixels};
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
            paint(painter, shape, toPixels, faded(theme.quietText, 0.06),
                  faded(theme.quietText, 0.35), 1);
    }
    if (arrangement != nullptr) {
        const QColor wall = toQColor(theme.scene.wall);
        for (const Wall& each : arrangement->walls)
            paint(painter, each.shape, worldToPixels, wall,
                  std::holds_alternative<Line>(each.shape) ? theme.text : faded(theme.text, 0.8),
                  1);
    }
    painter.end();
    return result;
}

/// A transparent picture with `parts` in the accent colour.
QImage highlight(const Drawing& drawing, const std::vector<std::size_t>& parts,
                 const QTransform& toPixels, const PreviewLook& look)
{
    QImage image = blank(look);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::size_t part : parts) {
        for (const Shape& shape : drawing.parts[part].shapes)
            paint(painter, shape, toPixels, faded(look.theme->accent, 0.45), look.theme->accent,
                  1.5);
    }
    painter.end();
    return image;
}

} // namespace

ImportPreview::ImportPreview()
{
    setMinimumSize(360, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setAccessibleName(tr("Preview"));
    connect(&painting_, &BackgroundTask::failed, this, &ImportPreview::say);
}

void ImportPreview::display(std::shared_ptr<const Drawing> drawing, const PartChoice& chosen,
                            std::shared_ptr<const WallArrangement> arrangement)
{
    if (drawing != drawing_) {
        picture_.owners = {};
        pointAt({});
    }
    drawing_ = std::move(drawing);
    chosen_ = chosen;
    arrangement_ = std::move(arrangement);
    redraw();
}

void ImportPreview::say(const QString& text)
{
    painting_.cancel();
    pointAt({});
    drawing_ = nullptr;
    picture_ = {};
    message_ = text;
    setAccessibleDescription(text);
    update();
}

void ImportPreview::pointAt(const std::vector<std::size_t>& parts)
{
    if (parts == pointedAt_)
        return;
    pointedAt_ = parts;
    highlighting_.cancel();
    highlight_ = {};
    update();
    const auto isKnown = [this](std::size_t part) { return part < drawing_->parts.size(); };
    if (parts.empty() || picture_.owners.isNull() || !std::ranges::all_of(parts, isKnown))
        return;
    highlighting_.request(
        [this, drawing = drawing_, parts, view = picture_.toPixels, on = PreviewLook(*this)] {
            return [this, image = highlight(*drawing, parts, view, on)] {
                highlight_ = image;
                update();
            };
        });
}

std::optional<QPoint> ImportPreview::pixelOf(const Vec2& point) const
{
    if (painting_.isBusy() || picture_.owners.isNull())
        return {};
    return picture_.toPixels.map(QPointF(point.x(), point.y())).toPoint();
}

void ImportPreview::redraw()
{
    if (!drawing_)
        return;
    painting_.request([this, drawing = drawing_, chosen = chosen_, arrangement = arrangement_,
                       on = PreviewLook(*this)] {
        return [this, made = previewPicture(*drawing, chosen, arrangement.get(), on)] {
            picture_ = made;
            setAccessibleDescription({});
            update();
        };
    });
}

std::optional<std::size_t> ImportPreview::partAt(const QPoint& pixel) const
{
    const QRgb number = picture_.owners.valid(pixel) ? picture_.owners.pixel(pixel) & RGB_MASK : 0;
    return number > 0 && number <= drawing_->parts.size() ? std::optional<std::size_t>(number - 1)
                                                          : std::nullopt;
}

void ImportPreview::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int rounding = 6;
    constexpr int margin = 40;
    const Theme& theme = themeInForce();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath frame;
    frame.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), rounding, rounding);
    painter.fillPath(frame, toQColor(theme.scene.beyond));
    painter.setClipPath(frame);
    painter.drawImage(0, 0, picture_.image);
    painter.drawImage(0, 0, highlight_);
    painter.setClipping(false);
    painter.strokePath(frame, theme.line);
    if (picture_.image.isNull()) {
        painter.setPen(theme.text);
        painter.drawText(rect().adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         message_);
    }
}

void ImportPreview::resizeEvent(QResizeEvent* /*event*/)
{
    pointAt({});
    redraw();
}

void ImportPreview::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<std::size_t> part = partAt(event->position().toPoint());
    pointAt(part ? std::vector{*part} : std::vector<std::size_t>());
    setCursor(part ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setToolTip(part ? plainTip(QString::fromStdString(drawing_->parts[*part].title())) : QString());
}

void ImportPreview::mousePressEvent(QMouseEvent* event)
{
    const std::optional<std::size_t> part = partAt(event->position().toPoint());
    if (part && event->button() == Qt::LeftButton)
        emit clicked(*part);
}

void ImportPreview::leaveEvent(QEvent* /*event*/)
{
    pointAt({});
}

} // namespace volery
