#include "widgets/timeline/run_saver.h"

#include "volery/base/output_file.h"
#include "volery/base/progress.h"
#include "volery/run/provenance.h"
#include "volery/run/run_to_end.h"
#include "widgets/controls/background_task.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/job_card.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"

#include <QTimer>

namespace volery {

namespace {

/// The hash is that of the last step as it is sampled, which the window may have edited since.
Provenance saveRun(Checkpoint checkpoint, std::int64_t lastStep, const Catalogue& catalogue,
                   const std::filesystem::path& file, const SourceText& comments)
{
    const std::int64_t firstStep = checkpoint.state.step;
    const auto source = openFrameSource(std::move(checkpoint), catalogue);
    runToEnd(*source, {.steps = lastStep}, {}, {}, [&] {
        reportProgress("Saving the run",
                       double(source->state().step - firstStep) / double(lastStep - firstStep + 1));
    });
    const Scenario run = recordedRun(source->setUp(), source->state(), catalogue.schemas());
    saveScenario(run, file, catalogue.schemas(), comments);
    return *run.recorded;
}

} // namespace

RunSaver::RunSaver(Document& document, Playback& playback, JobBoard& board, QObject* parent)
    : QObject(parent)
    , document_(document)
    , playback_(playback)
    , board_(board)
{
}

void RunSaver::save(const std::filesystem::path& file)
{
    const QString name = QString::fromStdString(file.filename().string());
    const bool holdsRun = document_.setUp().recorded || document_.wouldSaveOverRun();
    if (!holdsRun && !document_.file().empty() && isSameFile(file, document_.file())) {
        emit document_.failed(
            tr("\"%1\" is the open scenario. Save the run under another name.").arg(name));
        return;
    }
    document_.whenSettled([=, this] { saveTimeline(file, name); });
}

void RunSaver::saveTimeline(const std::filesystem::path& file, const QString& name)
{
    if (playback_.isLoading()) {
        emit document_.failed(tr("The run is still starting, so there is nothing to save yet."));
        return;
    }
    const std::int64_t lastStep = playback_.extent().end.step;
    playback_.fetchBefore(lastStep, [=, this](Checkpoint checkpoint) {
        checkpoint.run = document_.presented(std::move(checkpoint.run));
        BackgroundTask* backgroundTask = newTask();
        backgroundTask->request([=, this, checkpoint = std::move(checkpoint),
                                 comments = document_.sourceText(),
                                 &catalogue = playback_.catalogue()]() mutable {
            const Provenance saved
                = saveRun(std::move(checkpoint), lastStep, catalogue, file, comments);
            return [=, this] {
                end(*backgroundTask);
                emit document_.remarked(
                    tr("Saved the run as \"%1\". At step %2 its hash is %3.")
                        .arg(name, countText(saved.step), QString::fromStdString(saved.hash)));
            };
        });
    });
}

/// A card shows how it goes, once it has proved slow.
BackgroundTask* RunSaver::newTask()
{
    constexpr std::chrono::milliseconds quickSave{500};
    auto* backgroundTask = new BackgroundTask;
    backgroundTask->setParent(this);
    ++saving_;
    connect(backgroundTask, &BackgroundTask::failed, &document_, &Document::failed);
    connect(backgroundTask, &BackgroundTask::failed, this,
            [this, backgroundTask] { end(*backgroundTask); });
    QTimer::singleShot(quickSave, backgroundTask, [this, backgroundTask] {
        JobCard* card = board_.addCard();
        card->showProgress(tr("Saving the run…"), std::nullopt);
        connect(backgroundTask, &QObject::destroyed, card, &QObject::deleteLater);
        connect(backgroundTask, &BackgroundTask::progressed, card,
                [card](const QString& task, double share) {
                    card->showProgress(task + "…", share);
                    card->setButton(tr("Cancel"), tr("Give it up"));
                });
        connect(
            card, &JobCard::pressed, backgroundTask,
            [this, backgroundTask] { end(*backgroundTask); }, Qt::SingleShotConnection);
    });
    return backgroundTask;
}

void RunSaver::end(BackgroundTask& backgroundTask)
{
    --saving_;
    backgroundTask.cancel();
    backgroundTask.deleteLater();
}

} // namespace volery
