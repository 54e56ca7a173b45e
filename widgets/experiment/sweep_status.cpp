#include "widgets/experiment/sweep_status.h"

#include "volery/engine/workers.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/text.h"
#include "widgets/experiment/sweep_draft.h"
#include "widgets/experiment/sweep_job.h"

namespace volery {

namespace {

using Next = SweepStatus::Next;

QString runsText(std::int64_t runs)
{
    return runs == 1 ? QObject::tr("1 run") : QObject::tr("%1 runs").arg(countText(runs));
}

QString countsText(const RunCounts& counts, std::int64_t runs)
{
    QString text = QObject::tr("%1 of %2").arg(countText(counts.finished), runsText(runs));
    if (counts.timedOut > 0)
        text += QObject::tr(", %1 timed out").arg(countText(counts.timedOut));
    if (counts.failed > 0)
        text += QObject::tr(", %1 failed").arg(countText(counts.failed));
    return text + '.';
}

/// Empty until the draft has been timed.
QString estimateText(const SweepDraft& draft, std::int64_t runs)
{
    static const int cores = Workers(0).threads();
    if (!draft.secondsPerRun())
        return {};
    const double turns = std::ceil(double(runs) / cores);
    const QString span = roughSpanText(*draft.secondsPerRun() * turns);
    return draft.experiment()->stopCondition()
             ? QObject::tr(" That takes %1 here, or less if they stop early.").arg(span)
             : QObject::tr(" That takes %1 here.").arg(span);
}

SweepStatus whileRunning(const SweepJob& job)
{
    SweepStatus status{job.isStopping() ? Next::Nothing : Next::Stop, QObject::tr("Stop"),
                       QObject::tr("Checking every combination…")};
    status.share = job.shareChecked();
    if (const std::optional<SweepProgress>& progress = job.progress()) {
        status.share = double(progress->counts.finished) / double(progress->runs);
        status.verdict = countsText(progress->counts, progress->runs);
        if (const std::optional<double> left = progress->secondsLeft())
            status.verdict += QObject::tr(" Time left: %1.").arg(roughSpanText(*left));
    }
    return status;
}

SweepStatus beforeStart(const SweepDraft& draft)
{
    const Experiment& experiment = *draft.experiment();
    QString verdict = QObject::tr("%1 of %2 steps.")
                          .arg(runsText(experiment.runs()), countText(*experiment.sweep().steps))
                    + estimateText(draft, experiment.runs());
    for (const std::string& warning : experiment.warnings())
        verdict += QObject::tr(" Note that %1").arg(QString::fromStdString(warning));
    return {Next::Start, QObject::tr("Start"), verdict};
}

SweepStatus atRest(const SweepDraft& draft, const SweepResults& results)
{
    const RunCounts& counts = results.counts();
    const std::int64_t runs = results.experiment().runs();
    SweepStatus status{Next::Nothing, QObject::tr("Finished"), countsText(counts, runs), false,
                       double(counts.finished) / double(runs)};
    if (!results.folder().canGoOn()) {
        status.next = Next::Start;
        status.button = QObject::tr("Start Anew");
        status.verdict += QObject::tr(" Another version of the program or plugin made them.");
    } else if (counts.finished < runs) {
        status.next = Next::Resume;
        status.button = QObject::tr("Resume");
        status.verdict += QObject::tr(" %1 to go.").arg(countText(runs - counts.finished))
                        + estimateText(draft, runs - counts.finished);
    } else if (const std::optional<RunResult> failure = results.aFailure()) {
        status.next = Next::Retry;
        status.button = QObject::tr("Retry Failed");
        status.verdict
            += QObject::tr(" Run %1: %2")
                   .arg(QString::number(failure->run), QString::fromStdString(failure->error));
        status.isFault = true;
    }
    return status;
}

} // namespace

SweepStatus SweepStatus::of(const SweepDraft& draft, const SweepResults* results,
                            const SweepJob* job)
{
    if (job)
        return whileRunning(*job);
    if (!draft.experiment())
        return {Next::Nothing, QObject::tr("Start"), draft.refusal(), true};
    return results ? atRest(draft, *results) : beforeStart(draft);
}

} // namespace volery
