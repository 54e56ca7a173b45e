#pragma once

#include "widgets/controls/background_task.h"

#include <QImage>
#include <QWidget>

#include <stop_token>

namespace volery {

struct VideoSettings;

/// Shows a frame that is made on another thread. Only the newest request counts.
class FramePreview : public QWidget {
public:
    /// May use only what it owns. It gives a null image if it is stopped.
    using Maker = std::function<QImage(const std::stop_token&)>;

    FramePreview();

    /// `then` is called once the frame is on show, unless another has been requested by then.
    void request(Maker make, std::function<void()> then = {});

    /// Null until the first is made.
    const QImage& frame() const { return frame_; }
    bool isBusy() const { return task_.isBusy(); }

    /// The same frame with no more pixels than it takes to lay it out alike.
    static VideoSettings reduced(VideoSettings video);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    BackgroundTask task_;
    QImage frame_;
    QString message_;
};

} // namespace volery
