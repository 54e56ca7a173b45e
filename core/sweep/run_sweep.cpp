#include "volery/sweep/run_sweep.h"

#include "volery/base/error.h"
#include "volery/sweep/ranks.h"
#include "volery/sweep/tables.h"

namespace volery {
namespace {

using namespace std::chrono_literals;

/// True once in each period.
class IntervalTimer {
public:
    explicit IntervalTimer(std::chrono::milliseconds period)
        : period_(period)
    {
    }

    bool isDue()
    {
        const auto now = Clock::now();
        if (now - last_ < period_)
            return false;
        last_ = now;
        return true;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::chrono::milliseconds period_;
    Clock::time_point last_ = Clock::now();
};

} // namespace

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

    IntervalTimer reports(100ms);
    IntervalTimer saves(2s);
    const auto keepUp = [&] {
        if (reports.isDue())
            report();
        if (saves.isDue())
            orAbandon([&] { folder.journal().secure(); });
    };
    for (bool isDone = false; !isDone; keepUp()) {
        if (ranks && !ranks->isDone())
            ranks->serve();
        else
            isDone = pool.isDoneWithin(100ms, keepUp);
    }
    orAbandon([&] { folder.journal().secure(); });
    orAbandon([&] { writeTables(folder); });
    return {report(), scheduler.failure(),
            pool.isShortOfThreads() ? pool.size() : Workers(options.threads).threads()};
}

} // namespace volery
