#pragma once

#include "widgets/controls/background_task.h"
#include "widgets/scene/frame_builder.h"

#include <QThreadPool>

#include <filesystem>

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
    void forget();

    /// The newest. Null until the first is finished.
    const std::shared_ptr<const FrameData>& frameData() const { return frameData_; }
    bool isBusy() const { return busy_ || backdropReading_.isBusy(); }

signals:
    void finished();
    void warned(const QString& text);
    void failed(const QString& text);

private:
    void followBackground(const std::string& file);
    void beginNext();
    void receive(const std::shared_ptr<const FrameData>& frameData);

    /// The background picture is read again only if it is another, or has been written since.
    std::pair<std::string, std::filesystem::file_time_type> backdropSource_;
    std::shared_ptr<const Backdrop> backdrop_; ///< Null until it is read, and if it cannot be.
    BackgroundTask backdropReading_;

    FrameRequest newest_;
    bool isWaiting_ = false; ///< Whether the newest has yet to be begun.
    std::shared_ptr<const FrameData> frameData_;
    bool busy_ = false;
    std::unique_ptr<FrameBuilder> builder_ = std::make_unique<FrameBuilder>();
    QThreadPool thread_; ///< Last, so that its work ends before the rest goes.
};

} // namespace volery
