#include "widgets/timeline/save_run.h"

#include "volery/base/output_file.h"
#include "volery/base/progress.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/run/provenance.h"
#include "volery/run/run_to_end.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"

namespace volery {

namespace {

/// The hash is that of the last step as it is sampled, which the window may have edited since.
Job runSavingJob(const std::filesystem::path& file, Checkpoint from, std::int64_t lastStep,
                 SourceText comments, const Catalogue& catalogue)
{
    const QString name = textOfPath(file.filename());
    auto work = [file, name, from = std::move(from), lastStep, comments = std::move(comments),
                 &catalogue](JobContext& context) mutable -> QString {
        const std::int64_t firstStep = from.state.step;
        const auto source = openFrameSource(std::move(from), catalogue);
        const auto report = [&] {
            reportProgress("Replaying", double(source->state().step - firstStep)
                                            / double(lastStep - firstStep + 1));
        };
        if (runToEnd(*source, {.steps = lastStep}, {}, context.stop, report) == Ending::Interrupted)
            return {};
        const Scenario run = recordedRun(source->setUp(), source->state(), catalogue.schemas());
        saveScenario(run, file, catalogue.schemas(), comments);
        return QObject::tr("Saved the run as \"%1\". At step %2 its hash is %3.")
            .arg(name, countText(run.recorded->step), QString::fromStdString(run.recorded->hash));
    };
    return {QObject::tr("Saving %1").arg(name), file, 0, std::move(work)};
}

} // namespace

void saveRunAs(const std::filesystem::path& file, Document& document, Playback& playback,
               JobBoard& board)
{
    const bool holdsRun = document.setUp().recorded || document.wouldSaveOverRun();
    if (!holdsRun && !document.file().empty() && isSameFile(file, document.file())) {
        emit document.failed(
            QObject::tr("\"%1\" is the open scenario. Save the run under another name.")
                .arg(textOfPath(file.filename())));
        return;
    }
    const auto start = board.expect(QObject::tr("Saving the run"), file);
    document.whenSettled([file, start, &document, &playback] {
        if (playback.isLoading()) {
            emit document.failed(
                QObject::tr("The run is still starting, so there is nothing to save yet."));
            return;
        }
        const std::int64_t lastStep = playback.extent().end.step;
        playback.fetchBefore(lastStep, [=, &document, &playback](Checkpoint from) {
            from.run = document.presented(std::move(from.run));
            start(runSavingJob(file, std::move(from), lastStep, document.sourceText(),
                               playback.catalogue()));
        });
    });
}

} // namespace volery
