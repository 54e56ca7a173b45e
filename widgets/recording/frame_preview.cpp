#include "widgets/recording/frame_preview.h"

#include "volery/scenario/scenario.h"

#include <QPainter>

namespace volery {

FramePreview::FramePreview()
    : message_(tr("Drawing…"))
{
    setAccessibleName(tr("Preview"));
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&task_, &BackgroundTask::failed, this, [this](const QString& reason) {
        frame_ = {};
        message_ = tr("There is no preview: %1").arg(reason);
        update();
    });
}

void FramePreview::request(Maker make, std::function<void()> then)
{
    task_.request(
        [this, make = std::move(make), then = std::move(then)](const std::stop_token& stop) {
            return [this, made = make(stop), then] {
                frame_ = made;
                update();
                if (then)
                    then();
            };
        });
}

VideoSettings FramePreview::reduced(VideoSettings video)
{
    constexpr double enoughArea = 1280 * 720;
    const double scale = std::sqrt(enoughArea / video.width / video.height);
    if (scale < 1) {
        video.width = qRound(video.width * scale);
        video.height = qRound(video.height * scale);
    }
    return video;
}

void FramePreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (frame_.isNull()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    QRect area({}, frame_.size().scaled(size() - QSize(2, 2), Qt::KeepAspectRatio));
    area.moveCenter(rect().center());
    painter.drawImage(area, frame_.scaled(area.size() * devicePixelRatio(), Qt::IgnoreAspectRatio,
                                          Qt::SmoothTransformation));
    painter.setOpacity(0.35);
    painter.drawRect(area.adjusted(-1, -1, 0, 0));
}

} // namespace volery
