#include "volery/sweep/conduct.h"

#include "volery/scenario/error.h"
#include "volery/sweep/ranks.h"
#include "volery/sweep/tables.h"

namespace volery {
namespace {

using namespace std::chrono_literals;

/// True once in each period.
class Metronome {
public:
    explicit Metronome(std::chrono::milliseconds period)
        : period_(period)
    {
    }

    bool ticks()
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

SweepOutcome conductSweep(SweepFolder& folder, const Catalogue& catalogue,
                          const SweepOptions& options)
{
    Foreman foreman(folder, options.retriesFailed);
    const std::stop_callback relay(options.stop, [&] { foreman.stop(); });
    const auto report = [&] {
        SweepProgress progress = foreman.report();
        if (options.onProgress)
            options.onProgress(progress);
        return progress;
    };
    const auto orAbandon = [&](const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& error) {
            foreman.abandon(reasonOf(error));
        }
    };

    const std::int64_t wanted = report().wanted;
    std::optional<RankServer> ranks;
    if (options.cluster)
        ranks.emplace(*options.cluster, foreman, folder.path(), wanted);
    Crew crew({folder.experiment(), catalogue, folder.seriesFolder()}, foreman, options.threads,
              ranks ? ranks->shareOfRuns() : wanted, foreman.stopToken());

    Metronome reports(100ms);
    Metronome saves(2s);
    const auto keepUp = [&] {
        if (reports.ticks())
            report();
        if (saves.ticks())
            orAbandon([&] { folder.journal().secure(); });
    };
    for (bool isDone = false; !isDone; keepUp()) {
        if (ranks && !ranks->isDone())
            ranks->serve();
        else
            isDone = crew.isDoneWithin(100ms, keepUp);
    }
    orAbandon([&] { folder.journal().secure(); });
    orAbandon([&] { writeTables(folder); });
    return {report(), foreman.failure(),
            crew.isShortOfThreads() ? crew.size() : Workers(options.threads).threads()};
}

} // namespace volery
