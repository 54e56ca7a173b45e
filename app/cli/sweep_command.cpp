#include "console.h"
#include "json.h"
#include "loading.h"
#include "progress_bar.h"
#include "subcommand.h"
#include "volery/base/signals.h"
#include "volery/engine/version.h"
#include "volery/sweep/loading.h"
#include "volery/sweep/ranks.h"
#include "volery/sweep/run_sweep.h"

#include <QScopeGuard>

#include <fmt/core.h>

namespace volery {
namespace {

/// Null if it was interrupted. Values are tried before the folder is made, and only then.
std::unique_ptr<SweepFolder> openFolder(const Arguments& arguments, const Catalogue& catalogue,
                                        const SweepOptions& options)
{
    const std::filesystem::path file = findSweep(*arguments.operand);
    const std::optional<std::string> path = arguments.value("output");
    if (!path)
        throw InputError("-o DIR is missing: the folder for the results.");
    std::optional<ProgressDisplay> display(std::in_place, options.stop, !arguments.has("quiet"));
    const LoadedExperiment loaded = loadExperiment(file, catalogue.schemas());
    printWarnings(loaded.warnings);
    if (!isSweepFolder(*path))
        loaded.check(options.threads, options.stop);
    display.reset(); // A folder that has been begun is finished.
    if (options.stop.stop_requested())
        return nullptr;
    return std::make_unique<SweepFolder>(*path, loaded.experiment, catalogue);
}

std::string summaryOf(const SweepOutcome& outcome, const SweepOptions& options)
{
    const SweepProgress& progress = outcome.progress;
    const char* ending = !outcome.failure.empty() ? "output_failed"
                       : outcome.isComplete()     ? "completed"
                                                  : "interrupted";
    return jsonLine({
        {"runs", qint64{progress.runs}},
        {"finished", qint64{progress.counts.finished}},
        {"failed", qint64{progress.counts.failed}},
        {"timed_out", qint64{progress.counts.timedOut}},
        {"made", qint64{progress.made}},
        {"ending", ending},
        {"agent_steps", qint64{progress.agentSteps}},
        {"step_seconds", progress.stepSeconds},
        {"seconds", progress.seconds},
        {"threads", outcome.threads},
        {"ranks", options.cluster ? options.cluster->size() : 1},
        {"version", json(programVersion())},
        {"engine_revision", engineRevision},
    });
}

SweepOutcome runShowingProgress(SweepFolder& folder, const Catalogue& catalogue,
                                SweepOptions options, bool quiet)
{
    const std::int64_t earlier = folder.journal().counts().finished;
    if (earlier > 0 && !quiet)
        printNote(fmt::format("{} already holds {} of {} runs.\n", folder.path().string(), earlier,
                              folder.experiment().runs()));
    std::optional<ProgressBar> bar;
    options.onProgress = [&](const SweepProgress& progress) {
        Interruption::poll();
        const std::int64_t first = progress.runs - progress.wanted;
        if (!bar)
            bar.emplace(!quiet, first, "run");
        printWarnings(progress.warnings);
        bar->update(first + progress.made, progress.runs);
    };
    return runSweep(folder, catalogue, options);
}

ExitStatus lead(const Arguments& arguments, const SweepOptions& options)
{
    const Catalogue& catalogue = loadCatalogue();
    QScopeGuard dismissal([&] {
        if (options.cluster)
            dismissRanks(*options.cluster);
    });
    const std::unique_ptr<SweepFolder> folder = openFolder(arguments, catalogue, options);
    if (!folder)
        return ExitStatus::Interrupted;
    dismissal.dismiss();

    const SweepOutcome outcome
        = runShowingProgress(*folder, catalogue, options, arguments.has("quiet"));
    printResult(summaryOf(outcome, options));
    const RunCounts& counts = outcome.progress.counts;
    if (!outcome.failure.empty())
        throw RunError(
            fmt::format("{} The {} finished runs are kept, and the same command goes on.",
                        outcome.failure, counts.finished));
    if (!outcome.isComplete()) {
        printNote(fmt::format("Stopped at {} of {} runs. The same command goes on.\n",
                              counts.finished, outcome.progress.runs));
        return ExitStatus::Interrupted;
    }
    if (counts.failed > 0)
        throw RunError(fmt::format("{} of {} runs failed. The status column of {} says why.",
                                   counts.failed, outcome.progress.runs,
                                   (folder->path() / SweepFolder::runsName).string()));
    return ExitStatus::Done;
}

ExitStatus sweep(const Arguments& arguments)
{
    const int threads = arguments.threads();
    const Interruption interruption;
    const std::unique_ptr<Cluster> cluster = arguments.has("no-mpi") ? nullptr : Cluster::join();
    const SweepOptions options{.threads
                               = threads == 0 && cluster ? cluster->defaultThreads() : threads,
                               .retriesFailed = arguments.has("retry-failed"),
                               .cluster = cluster.get(),
                               .stop = interruption.token()};
    if (!cluster || cluster->rank() == 0)
        return lead(arguments, options);
    workForRankZero(*cluster, Catalogue::installed(), options.threads, options.stop);
    return ExitStatus::Done;
}

} // namespace

Subcommand sweepCommand()
{
    return {
        "sweep",
        "SWEEP",
        "Run every combination of a sweep, or go on with it; also under mpirun or srun",
        {
            {"output", "DIR", "The folder for runs.csv and summary.csv", false, 'o'},
            {"threads", "T", "Use T threads in each process (default: one per core)"},
            {"retry-failed", "", "Make the runs that have failed once more"},
            {"no-mpi", "", "Work alone, even if mpirun or srun has started other processes"},
            {"quiet", "", "Show no progress bar"},
        },
        sweep,
    };
}

} // namespace volery
