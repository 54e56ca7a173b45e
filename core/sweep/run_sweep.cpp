#include "volery/sweep/run_sweep.h"

#include "volery/base/error.h"
#include "volery/sweep/ranks.h"
#include "volery/sweep/tables.h"

#include <QDeadlineTimer>

namespace volery {

using namespace std::chrono_literals;

SweepOutcome runSweep(SweepFolder& folder, const Catalogue& catalogue, const SweepOptions& options)
{
    SweepScheduler scheduler(folder, options.retriesFailed);
    const std::stop_callback relay(options.stop, [&] { scheduler.stop(); });
    const auto report = [&] {
        SweepProgress progress = scheduler.report();
        if (options.onProgress)
            options.onProgress(progress);
        return progress;
    };
    const auto orAbandon = [&](const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& error) {
            scheduler.abandon(reasonOf(error));
        }
    };

    const std::int64_t wanted = report().wanted;
    std::optional<RankServer> ranks;
    if (options.cluster)
        ranks.emplace(*options.cluster, scheduler, folder.path(), wanted);
    WorkerPool pool({folder.experiment(), catalogue, folder.seriesFolder()}, scheduler,
                    options.threads, ranks ? ranks->shareOfRuns() : wanted, scheduler.stopToken());

    QDeadlineTimer nextReport(100ms);
    QDeadlineTimer nextSave(2s);
    const auto keepUp = [&] {
        if (nextReport.hasExpired()) {
            nextReport = QDeadlineTimer(100ms);
            report();
        }
        if (nextSave.hasExpired()) {
            nextSave = QDeadlineTimer(2s);
            orAbandon([&] { folder.journal().secure(); });
        }
    };
    for (bool isDone = false; !isDone; keepUp()) {
        if (ranks && !ranks->isDone())
            ranks->serve();
        else
            isDone = pool.isDoneWithin(100ms, [&](std::int64_t /*step*/) { keepUp(); });
    }
    orAbandon([&] { folder.journal().secure(); });
    orAbandon([&] { writeTables(folder); });
    return {report(), scheduler.failure(),
            pool.isShortOfThreads() ? pool.size() : Workers(options.threads).threads()};
}

} // namespace volery
