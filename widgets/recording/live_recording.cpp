#include "widgets/recording/live_recording.h"

#include "widgets/controls/job_board.h"
#include "widgets/controls/job_card.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/recording/destinations.h"
#include "widgets/recording/jobs.h"
#include "widgets/recording/live_recorder.h"

namespace volery {

namespace {

constexpr std::chrono::milliseconds refreshInterval{100};

} // namespace

LiveRecording::LiveRecording(std::filesystem::path file, RecordSettings settings,
                             RenderPlanner planner, JobBoard& board, QObject* parent)
    : QObject(parent)
    , file_(std::move(file))
    , settings_(std::move(settings))
    , planner_(std::move(planner))
    , board_(board)
    , card_(board.addCard())
    , recorder_(std::make_shared<LiveRecorder>(
          file_, planner_.planNow(planner_.document.setUp(), settings_), settings_.stepsPerFrame,
          planner_.playback.catalogue()))
{
    const auto followView = [this] {
        recorder_->setView(planner_.document.view(), planner_.playback.snapshot()->scenario->view);
    };
    followView();
    planner_.playback.addRecorder(recorder_);
    fetchRun();

    card_->setButton(tr("Stop"), tr("Finish the recording  (F9)"));
    connect(card_, &JobCard::pressed, this, [this] {
        if (sinceStop_.isValid())
            recorder_->discard();
        else
            stop();
    });
    connect(&planner_.document, &Document::viewChanged, this, followView);
    connect(&planner_.document, &Document::aboutToOpen, this, &LiveRecording::stop);
    connect(&clock_, &QTimer::timeout, this, [this] {
        if (recorder_->hasFailed())
            stop();
        refresh();
    });
    clock_.start(refreshInterval);
    refresh();
}

LiveRecording::~LiveRecording()
{
    if (!recorder_)
        return;
    try {
        recorder_->finish(Completion::Finished);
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
    planner_.playback.removeRecorder(recorder_, [self = QPointer(this)](const LiveRunner::Answer&) {
        if (self)
            self->handOver();
    });
    refresh();
    emit stopped();
}

// The video embeds the run that it shows, so the recorder needs each new edit.
void LiveRecording::fetchRun()
{
    Scenario presentation = planner_.planNow({}, settings_).run;
    planner_.playback.fetchPresent(
        [recorder = recorder_, presentation = std::move(presentation)](Checkpoint present) {
            present.run.view = presentation.view;
            present.run.video = presentation.video;
            present.run.plots = presentation.plots;
            recorder->setRun(std::move(present.run));
        });
}

void LiveRecording::refresh()
{
    for (const std::string& warning : recorder_->takeWarnings())
        emit planner_.document.warned(QString::fromStdString(warning));
    if (!sinceStop_.isValid()) {
        QString length = framesText(recorder_->frames(), fps());
        if (settings_.stepsPerFrame > 1)
            length += tr(", one every %1 steps").arg(countText(settings_.stepsPerFrame));
        card_->showRecording(planner_.playback.isPlaying()
                                 ? tr("Recording: %1").arg(length)
                                 : tr("Recording, paused: %1").arg(length));
        return;
    }
    card_->showProgress(tr("Finishing the recording…"), std::nullopt);
    card_->offerDiscard(sinceStop_);
}

void LiveRecording::handOver()
{
    clock_.stop();
    disconnect(&planner_.document, nullptr, this, nullptr);
    delete card_;
    const QString name = shortNameOf(file_);
    const auto work
        = [recorder = recorder_, file = file_, fps = fps()](JobContext& context) -> QString {
        const std::stop_callback cancellation(context.stop, [&] { recorder->discard(); });
        recorder->finish(Completion::Finished);
        std::ranges::for_each(recorder->takeWarnings(), context.warn);
        if (!exists(file))
            return {};
        return tr("Recorded %1 to %2")
            .arg(framesText(recorder->frames(), fps), QString::fromStdString(file.string()));
    };
    board_.start({.activity = tr("Recording %1").arg(name),
                  .file = file_,
                  .work = work,
                  .isRepeatable = false});
    recorder_.reset();
    setParent(nullptr);
    deleteLater();
}

double LiveRecording::fps() const
{
    return attainableRate(settings_.format, settings_.video.fps);
}

} // namespace volery
