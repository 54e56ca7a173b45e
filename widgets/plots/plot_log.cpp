#include "widgets/plots/plot_log.h"

#include "volery/plots/plot_plan.h"
#include "volery/run/provenance.h"
#include "widgets/document/document.h"

#include <QElapsedTimer>

namespace volery {

PlotLog::PlotLog(const Document& document, Playback& playback)
    : document_(document)
    , playback_(playback)
    , backfill_(document, playback, run_.series)
{
    connect(&playback, &Playback::started, this, [this] {
        run_ = {};
        cutSamples_.clear();
        followPlan();
    });
    connect(&playback, &Playback::plotPlanChanged, this, &PlotLog::followPlan);
    connect(&playback, &Playback::sampled, this, [this](const Sample& sample) {
        const bool isFirst = run_.series.size() == 0;
        run_.series.add(sample);
        if (isFirst)
            backfill_.review();
        emit changed();
    });
    connect(&playback, &Playback::rewound, this, [this](const LiveRunner::Rewind& to) {
        const std::uint64_t revision = run_.series.revision();
        justCut_.emplace(run_, to.step);
        if (run_.series.revision() != revision)
            backfill_.startOver();
    });
    connect(&playback, &Playback::futureReplaced, this, &PlotLog::replaceFuture);
    connect(&playback, &Playback::snapshotChanged, this, [this] {
        run_.noteRampsOf(*playback_.snapshot()->scenario);
        emit changed();
    });
    connect(&playback, &Playback::extentChanged, this, &PlotLog::changed);
    connect(&backfill_, &Backfill::changed, this, &PlotLog::changed);
    connect(this, &PlotLog::pinnedChanged, this, &PlotLog::changed);
}

PlotRequest PlotLog::request() const
{
    PlotRequest request{.run = &run_, .marks = *playback_.extent().marks};
    for (const PlottedRun& each : pinned_)
        request.ghosts.push_back(&each);
    if (const Snapshot& now = playback_.snapshot()) {
        request.ramps = now->scenario->ramps;
        // At the timeline's end, samples may be ahead of the snapshot.
        if (now->step < playback_.extent().end.step)
            request.step = now->step;
    }
    return request;
}

void PlotLog::refreshDistributions()
{
    if (tally_.isBusy() || areDistributionsFresh()
        || (playback_.isPlaying() && !rest_.hasExpired()))
        return;
    tallied_ = playback_.snapshot();
    tally_.request(
        [this, state = playback_.snapshot(), metrics = playback_.plotPlan().distributed()] {
            QElapsedTimer clock;
            clock.start();
            Distributions result;
            try {
                result = distributionsOf(*state, metrics);
            } catch (const std::bad_alloc&) {
                result = {state->step}; // An empty histogram is better than an old one.
            }
            return [this, result, cost = clock.elapsed()] {
                rest_.setRemainingTime(2 * cost);
                run_.distributions = result;
                emit changed();
            };
        });
}

bool PlotLog::areDistributionsFresh() const
{
    return playback_.plotPlan().distributed().empty()
        || (!tally_.isBusy() && tallied_.lock() == playback_.snapshot());
}

PlottedRun PlotLog::copyOfRun(const QString& name) const
{
    PlottedRun copy = run_;
    copy.name = name.toStdString();
    copy.origin = runSummary(document_.inForce());
    copy.series.detach();
    return copy;
}

void PlotLog::pin(int place, PlottedRun run)
{
    pinned_.insert(pinned_.begin() + place, std::move(run));
    emit pinnedChanged();
}

PlottedRun PlotLog::unpin(int pinned)
{
    PlottedRun run = std::move(pinned_.at(pinned));
    pinned_.erase(pinned_.begin() + pinned);
    emit pinnedChanged();
    return run;
}

std::string PlotLog::rename(int pinned, std::string name)
{
    pinned_.at(pinned).name.swap(name);
    emit pinnedChanged();
    return name;
}

void PlotLog::followPlan()
{
    run_.series.watch(playback_.plotPlan().columns());
    tallied_.reset();
    backfill_.review();
    emit changed();
}

void PlotLog::replaceFuture(const std::shared_ptr<const Future>& cut,
                            const std::shared_ptr<const Future>& restored)
{
    // A future that the history has let go of cannot come back.
    std::erase_if(cutSamples_, [](const auto& kept) { return kept.first.expired(); });
    if (std::optional<CutSamples> samples = std::exchange(justCut_, std::nullopt); samples && cut)
        cutSamples_.emplace(cut, std::move(*samples));
    if (const auto kept = cutSamples_.find(restored); kept != cutSamples_.end()) {
        kept->second.restoreTo(run_);
        backfill_.startOver();
    }
}

} // namespace volery
