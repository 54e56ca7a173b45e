#include "widgets/viewport/frame_worker.h"

#include "widgets/film/backdrop_file.h"

namespace volery {

FrameWorker::FrameWorker()
{
    thread_.setMaxThreadCount(1);
}

void FrameWorker::build(FrameRequest request)
{
    if (!newest_.state || request.state->scenario != newest_.state->scenario
        || backdropSource_.first.empty())
        followBackground(request.state->scenario->background.picture);
    newest_ = std::move(request);
    newest_.backdrop = backdrop_;
    isWaiting_ = true;
    if (!busy_)
        beginNext();
}

void FrameWorker::forget()
{
    if (!backdrop_ && !backdropReading_.isBusy())
        backdropSource_ = {};
}

void FrameWorker::followBackground(const std::string& file)
{
    decltype(backdropSource_) source{file, {}};
    if (std::error_code missing; !file.empty())
        source.second = std::filesystem::last_write_time(file, missing);
    if (std::exchange(backdropSource_, source) == source)
        return;
    backdrop_.reset();
    backdropReading_.cancel();
    if (file.empty())
        return;
    backdropReading_.request([this, file] {
        return [this, read = readBackdrop(file)] {
            backdrop_ = read.backdrop;
            if (backdrop_)
                build(newest_);
            else
                emit warned(QString::fromStdString(read.warning));
        };
    });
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
