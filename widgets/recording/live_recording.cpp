#include "widgets/recording/live_recording.h"

#include "widgets/document/document.h"
#include "widgets/look/text.h"
#include "widgets/recording/destinations.h"
#include "widgets/recording/job_board.h"
#include "widgets/recording/job_card.h"
#include "widgets/recording/jobs.h"
#include "widgets/recording/take.h"

namespace volery {

namespace {

constexpr std::chrono::milliseconds refreshInterval{100};

} // namespace

LiveRecording::LiveRecording(std::filesystem::path file, RecordSettings settings, Stage stage,
                             JobBoard& board, QObject* parent)
    : QObject(parent)
    , file_(std::move(file))
    , settings_(std::move(settings))
    , stage_(std::move(stage))
    , board_(board)
    , card_(board.addCard())
    , take_(std::make_shared<Take>(file_, stage_.planNow(stage_.document.setUp(), settings_),
                                   settings_.stepsPerFrame, stage_.playback.catalogue()))
{
    const auto followView = [this] {
        take_->setView(stage_.document.view(), stage_.playback.snapshot()->scenario->view);
    };
    followView();
    stage_.playback.addRecorder(take_);
    fetchRun();

    card_->setButton(tr("Stop"), tr("Finish the recording  (F9)"));
    connect(card_, &JobCard::pressed, this, [this] {
        if (sinceStop_.isValid())
            take_->discard();
        else
            stop();
    });
    connect(&stage_.document, &Document::viewChanged, this, followView);
    connect(&stage_.document, &Document::aboutToOpen, this, &LiveRecording::stop);
    connect(&clock_, &QTimer::timeout, this, [this] {
        if (take_->hasFailed())
            stop();
        refresh();
    });
    clock_.start(refreshInterval);
    refresh();
}

LiveRecording::~LiveRecording()
{
    if (!take_)
        return;
    try {
        take_->finish(Completion::Finished);
    } catch (const std::exception& error) {
        qWarning("%s", error.what()); // There is no window left to say it in.
    }
}

void LiveRecording::stop()
{
    if (sinceStop_.isValid())
        return;
    sinceStop_.start();
    card_->setButton({});
    fetchRun();
    stage_.playback.removeRecorder(take_, [self = QPointer(this)](const LiveRunner::Answer&) {
        if (self)
            self->handOver();
    });
    refresh();
    emit stopped();
}

// The file carries the run that it shows, with the edits so far.
void LiveRecording::fetchRun()
{
    Scenario presentation = stage_.planNow({}, settings_).run;
    stage_.playback.fetchPresent(
        [take = take_, presentation = std::move(presentation)](Checkpoint present) {
            present.run.view = presentation.view;
            present.run.video = presentation.video;
            present.run.plots = presentation.plots;
            take->setRun(std::move(present.run));
        });
}

void LiveRecording::refresh()
{
    for (const std::string& warning : take_->takeWarnings())
        emit stage_.document.warned(QString::fromStdString(warning));
    if (!sinceStop_.isValid()) {
        QString length = framesText(take_->frames(), fps());
        if (settings_.stepsPerFrame > 1)
            length += tr(", one every %1 steps").arg(countText(settings_.stepsPerFrame));
        card_->showRecording(stage_.playback.isPlaying() ? tr("Recording: %1").arg(length)
                                                         : tr("Recording, paused: %1").arg(length));
        return;
    }
    card_->showProgress(tr("Finishing the recording…"), std::nullopt);
    card_->offerDiscard(sinceStop_);
}

void LiveRecording::handOver()
{
    clock_.stop();
    disconnect(&stage_.document, nullptr, this, nullptr);
    delete card_;
    const QString name = shortNameOf(file_);
    const auto work = [take = take_, file = file_, fps = fps()](JobContext& context) -> QString {
        const std::stop_callback cancellation(context.stop, [&] { take->discard(); });
        take->finish(Completion::Finished);
        std::ranges::for_each(take->takeWarnings(), context.warn);
        if (!exists(file))
            return {};
        return tr("Recorded %1 to %2")
            .arg(framesText(take->frames(), fps), QString::fromStdString(file.string()));
    };
    board_.start({.activity = tr("Recording %1").arg(name),
                  .file = file_,
                  .work = work,
                  .isRepeatable = false});
    take_.reset();
    setParent(nullptr);
    deleteLater();
}

double LiveRecording::fps() const
{
    return attainableRate(settings_.format, settings_.video.fps);
}

} // namespace volery
