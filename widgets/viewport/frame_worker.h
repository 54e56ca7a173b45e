#pragma once

#include "widgets/scene/frame_builder.h"
#include "widgets/viewport/backdrop_loader.h"

#include <QObject>
#include <QThreadPool>

namespace volery {

/// Builds frames on a thread of its own, so that the window stays quick however large the flock or
/// its field. A request that is still waiting when another comes is dropped.
class FrameWorker : public QObject {
    Q_OBJECT

public:
    FrameWorker();

    /// The request's background picture is added here, as soon as it has been read.
    void build(FrameRequest request);

    /// Call it when a scenario is opened, so that a background that cannot be read is reported
    /// again.
    void forget() { backdrops_.forgetFailure(); }

    /// The newest. Null until the first is finished.
    const std::shared_ptr<const FrameData>& frameData() const { return frameData_; }
    bool isBusy() const { return busy_ || backdrops_.isBusy(); }

signals:
    void finished();
    void warned(const QString& text);
    void failed(const QString& text);

private:
    void beginNext();
    void receive(const std::shared_ptr<const FrameData>& frameData);

    BackdropLoader backdrops_;
    FrameRequest newest_;
    bool isWaiting_ = false; ///< Whether the newest has yet to be begun.
    std::shared_ptr<const FrameData> frameData_;
    bool busy_ = false;
    std::unique_ptr<FrameBuilder> builder_ = std::make_unique<FrameBuilder>();
    QThreadPool thread_; ///< Last, so that its work ends before the rest goes.
};

} // namespace volery
