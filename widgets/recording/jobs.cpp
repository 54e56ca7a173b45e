#include "widgets/recording/jobs.h"

#include "volery/base/progress.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/data_files.h"
#include "volery/io/outputs.h"
#include "volery/io/video/video_format.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/difference.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/text.h"
#include "widgets/film/film.h"
#include "widgets/film/still.h"
#include "widgets/recording/destinations.h"

#include <QClipboard>
#include <QGuiApplication>

namespace volery {

namespace {

QString tr(const char* text)
{
    return QObject::tr(text);
}

class CallbackRecorder : public Recorder {
public:
    explicit CallbackRecorder(std::function<void(FrameSource&)> atSample)
        : atSample_(std::move(atSample))
    {
    }

    void record(FrameSource& source) override { atSample_(source); }

private:
    std::function<void(FrameSource&)> atSample_;
};

/// False if it was stopped.
bool replay(FrameSource& source, const StepRange& range, std::initializer_list<Recorder*> recorders,
            const std::stop_token& stop)
{
    const std::int64_t from = source.state().step;
    const auto reportLeadIn = [&] {
        if (const std::int64_t step = source.state().step; step < range.first)
            reportProgress("Replaying", double(step - from) / double(range.first - from));
    };
    runToEnd(source, {.steps = range.last, .every = range.every, .from = range.first}, recorders,
             stop, reportLeadIn);
    return !stop.stop_requested();
}

/// Brings the source and the plan's view to the start of the lead-in.
bool approach(FrameSource& source, ReplayStart& replayStart, const std::stop_token& stop)
{
    const ViewSettings before = source.state().scenario->view;
    replay(source, {replayStart.leadInFrom, replayStart.leadInFrom}, {}, stop);
    replayStart.plan.view
        = followedView(*replayStart.plan.view, before, source.state().scenario->view);
    return !stop.stop_requested();
}

/// Throws WorkInterrupted, and so leaves no file, if the job has been cancelled by now.
template <typename Files>
void commitUnlessCancelled(Files& files, const JobContext& context)
{
    reportProgress("Writing the file", 1.0);
    std::ranges::for_each(files.commit(), context.warn);
}

} // namespace

Job renderingJob(const std::filesystem::path& file, ReplayStart replayStart, const StepRange& range,
                 const Catalogue& catalogue)
{
    auto work = [file, replayStart = std::move(replayStart), range,
                 &catalogue](JobContext& context) mutable -> QString {
        const double fps = attainableRate(videoFormatOf(file), replayStart.plan.run.video.fps);
        // The film comes first, so that a missing ffmpeg shows before a long replay.
        Film film(file, replayStart.plan, catalogue);
        const OutputLock lock(file);
        const std::stop_callback cancellation(context.stop, [&] { film.cancel(); });
        const auto passOnWarnings
            = [&] { std::ranges::for_each(film.takeWarnings(), context.warn); };
        const auto source = openFrameSource(std::move(replayStart.checkpoint), catalogue);
        if (!approach(*source, replayStart, context.stop))
            return {};
        film.setView(*replayStart.plan.view);
        CallbackRecorder counter([&](FrameSource& /*at*/) {
            ++context.done;
            passOnWarnings();
        });
        replay(*source, range, {&film, &counter}, context.stop);
        film.finish(Completion::Finished);
        passOnWarnings();
        if (context.stop.stop_requested())
            return {};
        return tr("Rendered %1 to %2").arg(framesText(film.framesWritten(), fps), textOfPath(file));
    };
    return {tr("Rendering %1").arg(shortNameOf(file)), file, range.samples(), std::move(work)};
}

QImage lastFrameOf(const StepRange& range, ReplayStart replayStart, const Catalogue& catalogue,
                   const std::stop_token& stop)
{
    const auto source = openFrameSource(std::move(replayStart.checkpoint), catalogue);
    if (!approach(*source, replayStart, stop))
        return {};
    Still still(std::move(replayStart.plan), catalogue);
    return replay(*source, range, {&still}, stop) ? still.picture(source->snapshot()) : QImage();
}

QImage stillOf(const Snapshot& state, const FilmPlan& plan, std::int64_t every,
               const std::filesystem::path& file, const Catalogue& catalogue, JobContext& context)
{
    Still still(plan, catalogue);
    if (plan.run.video.plots && state->step > 0) {
        const auto source = openFrameSource(plan.run, catalogue);
        // It observes no step, since the plan has the tails and the heat map already.
        CallbackRecorder plotter([&](FrameSource& at) {
            still.record(at);
            ++context.done;
        });
        if (!replay(*source, {0, state->step - 1, every}, {&plotter}, context.stop))
            return {};
    }
    QImage image = still.picture(state, file);
    std::ranges::for_each(still.takeWarnings(), context.warn);
    return image;
}

Job stillJob(const std::filesystem::path& file, Snapshot state, FilmPlan plan,
             const Catalogue& catalogue)
{
    const std::int64_t samples = plan.run.video.plots ? state->step : 0;
    auto work = [file, state = std::move(state), plan = std::move(plan),
                 &catalogue](JobContext& context) -> QString {
        const QImage image = stillOf(state, plan, 1, file, catalogue, context);
        if (context.stop.stop_requested())
            return {};
        const QString what = tr("step %1 at %2 × %3")
                                 .arg(countText(state->step))
                                 .arg(image.width())
                                 .arg(image.height());
        if (file.empty()) {
            QMetaObject::invokeMethod(qGuiApp,
                                      [image] { QGuiApplication::clipboard()->setImage(image); });
            return tr("Copied %1 to the clipboard.").arg(what);
        }
        Outputs outputs({});
        writePng(image, outputs.open(file, FileKind::Image));
        commitUnlessCancelled(outputs, context);
        return tr("Saved %1 to %2").arg(what, textOfPath(file));
    };
    return {file.empty() ? tr("Copying the image") : tr("Saving %1").arg(shortNameOf(file)), file,
            samples, std::move(work)};
}

Job exportingJob(DataExport wanted, Checkpoint checkpoint, const Catalogue& catalogue)
{
    Job job{tr("Exporting %1").arg(shortNameOf(wanted.file)), wanted.file, wanted.range.samples()};
    job.work = [wanted = std::move(wanted), checkpoint = std::move(checkpoint),
                &catalogue](JobContext& context) mutable -> QString {
        Outputs outputs(wanted.inputs);
        DataFiles files(outputs, catalogue.schemas());
        if (wanted.metrics.empty())
            files.addTrajectory(wanted.file);
        else
            files.addMetrics(wanted.file, wanted.metrics);
        const auto source = openFrameSource(std::move(checkpoint), catalogue);
        CallbackRecorder counter([&](FrameSource& /*at*/) { ++context.done; });
        if (!replay(*source, wanted.range, {&files, &counter}, context.stop))
            return {};
        files.close(source->setUp(), source->state());
        commitUnlessCancelled(files, context);
        return tr("Exported steps %1 to %2 to %3")
            .arg(countText(wanted.range.first), countText(wanted.range.last),
                 textOfPath(wanted.file));
    };
    return job;
}

Job checkpointJob(const std::filesystem::path& file, Checkpoint checkpoint,
                  const Catalogue& catalogue)
{
    auto work = [file, checkpoint = std::move(checkpoint), &catalogue](JobContext& context) {
        Outputs outputs({});
        writeCheckpoint(outputs.openOrdinary(file, FileKind::Checkpoint), checkpoint.run,
                        checkpoint.state, catalogue.schemas());
        commitUnlessCancelled(outputs, context);
        return tr("Saved a checkpoint of step %1 to %2")
            .arg(countText(checkpoint.state.step), textOfPath(file));
    };
    return {tr("Saving %1").arg(shortNameOf(file)), file, 0, std::move(work)};
}

QString framesText(std::int64_t frames, double fps)
{
    return (frames == 1 ? tr("1 frame") : tr("%1 frames").arg(countText(frames))) + " ("
         + spanText(double(frames) / fps) + ")";
}

} // namespace volery
