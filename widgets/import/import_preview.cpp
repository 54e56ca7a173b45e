#include "widgets/import/import_preview.h"

#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace volery {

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
        [this, drawing = drawing_, parts, view = picture_.toPixels, on = paper()] {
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

PreviewPaper ImportPreview::paper() const
{
    const bool isDark = palette().color(QPalette::Window) == Theme::dark().window;
    return {size(), devicePixelRatioF(), isDark ? &Theme::dark() : &Theme::light()};
}

void ImportPreview::redraw()
{
    if (!drawing_)
        return;
    painting_.request(
        [this, drawing = drawing_, chosen = chosen_, arrangement = arrangement_, on = paper()] {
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
    const Theme& theme = *paper().theme;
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
