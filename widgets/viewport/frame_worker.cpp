#include "widgets/viewport/frame_worker.h"

namespace volery {

FrameWorker::FrameWorker()
{
    thread_.setMaxThreadCount(1);
    connect(&backdrops_, &BackdropLoader::loaded, this, [this] { build(newest_); });
    connect(&backdrops_, &BackdropLoader::warned, this, &FrameWorker::warned);
}

void FrameWorker::build(FrameRequest request)
{
    newest_ = std::move(request);
    newest_.backdrop = backdrops_.backdropOf(newest_.state->scenario);
    isWaiting_ = true;
    if (!busy_)
        beginNext();
}

void FrameWorker::beginNext()
{
    busy_ = std::exchange(isWaiting_, false);
    if (!busy_)
        return;
    thread_.start([this, request = newest_] {
        std::shared_ptr<const FrameData> frameData;
        try {
            frameData = std::make_shared<const FrameData>(builder_->build(request));
        } catch (const std::bad_alloc&) {
            builder_ = std::make_unique<FrameBuilder>(); // The old one stopped halfway.
        }
        QMetaObject::invokeMethod(this, [this, frameData] { receive(frameData); });
    });
}

void FrameWorker::receive(const std::shared_ptr<const FrameData>& frameData)
{
    beginNext();
    if (!frameData) {
        emit failed(tr("There is not enough memory to draw the run in this way."));
        return;
    }
    frameData_ = frameData;
    emit finished();
}

} // namespace volery
