#include "volery/run/live_run.h"

#include "volery/base/progress.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/run/provenance.h"
#include "volery/run/recorder.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/paths.h"

#include <algorithm>

namespace volery {

LiveRun::LiveRun(const Catalogue& catalogue, int threads, std::function<void()> onTheWay)
    : catalogue_(catalogue)
    , threads_(threads)
    , onTheWay_(std::move(onTheWay))
{
}

void LiveRun::start(std::unique_ptr<FrameSource> source, std::vector<std::string> paths,
                    const Snapshot& from)
{
    auto timeline = std::make_unique<Timeline>(*source, catalogue_.schemas());
    if (from)
        timeline->resume(*from);
    timeline_ = std::move(timeline);
    source_ = std::move(source);
    paths_ = std::move(paths);
    history_ = {};
    countsOccupancy_ = countsOccupancy_ || source_->setUp().view.showOccupancy;
    furthestSample_ = -1;
    isAsLoaded_ = true;
    sampled_ = published_ = false;
    showRecorders();
}

void LiveRun::load(Scenario scenario, const LiveRunner::FirstWatchlist& first, const Snapshot& from)
{
    answer([&](Answer& /*result*/) {
        const auto* given = std::get_if<Watchlist>(&first);
        Watchlist watchlist = given ? *given : std::get<1>(first)(scenario);
        start(openFrameSource(std::move(scenario), catalogue_, watchlist.metrics, threads_,
                              MetricsOf::AnyBehaviour),
              std::move(watchlist.paths), from);
    });
    sample();
}

void LiveRun::watch(Watchlist watchlist)
{
    answer([&](Answer& /*result*/) {
        timeline();
        source_->measure(std::move(watchlist.metrics));
        source_->markSample();
        paths_ = std::move(watchlist.paths);
        sampled_ = false;
    });
}

void LiveRun::apply(const Edits& edits, Event::Origin origin, LiveRunner::Place place,
                    const std::stop_token& stop)
{
    answer([&](Answer& result) {
        if (timeline().now() < timeline().end() && place == LiveRunner::Place::AtTheEnd
            && source_->isEditable())
            reach(timeline_->end(), stop);
        // A sample belongs before its step's edits, so it cannot be taken later.
        if (std::ranges::any_of(edits, isAction) || pace_.affordsSample(Pace::Clock::now()))
            sample();
        sampled_ = true;
        const std::shared_ptr<const Terrain> terrain = source_->state().compiled->terrain;
        result.before = timeline_->now();
        result.cut = timeline_->apply(edits, origin);
        result.cutsEdits = result.cut && !result.cut->events.empty();
        isAsLoaded_ = false;
        published_ = false;
        if (result.cut)
            reportCut();
        if (source_->state().compiled->terrain != terrain) {
            history_.heatMap.outdate();
            for (const auto& recorder : recorders_)
                recorder->noticeLayoutEdit();
        }
    });
}

void LiveRun::rewind(const Moment& moment, const std::shared_ptr<const Future>& future,
                     LiveRunner::Rest rest, const std::stop_token& stop)
{
    bool isGrafted = false;
    answer([&](Answer& result) {
        if (!timeline().holds(moment))
            throw InputError("That moment is no longer on the timeline.");
        reach(moment, stop);
        result.cut = timeline_->graft(future.get());
        reportCut();
        isGrafted = true;
    });
    // Should this fail, the future is in place all the same, as the answer says.
    if (isGrafted && rest == LiveRunner::Rest::AfterEdits)
        seek(moment.step, stop);
}

void LiveRun::fetch(std::optional<std::int64_t> step)
{
    answer([&](Answer& result) {
        result.checkpoint = std::make_shared<Checkpoint>(step ? timeline().checkpointBefore(*step)
                                                              : timeline().checkpoint());
    });
}

void LiveRun::addRecorder(std::shared_ptr<Recorder> recorder)
{
    answer([&](Answer& /*result*/) {
        timeline();
        if (showTo(*recorder))
            recorders_.push_back(std::move(recorder));
    });
}

void LiveRun::removeRecorder(const std::shared_ptr<Recorder>& recorder)
{
    answer([&](Answer& /*result*/) { std::erase(recorders_, recorder); });
}

void LiveRun::seek(std::int64_t step, const std::stop_token& stop)
{
    try {
        if (timeline_)
            travelTo(timeline_->momentAt(std::max<std::int64_t>(step, 0)), stop);
    } catch (const std::exception& error) {
        fail(error);
    }
}

void LiveRun::reach(const Moment& target, const std::stop_token& stop)
{
    travelTo(target, stop);
    if (timeline_->now() != target)
        throw InputError("The way there was given up, to start another run.");
}

void LiveRun::travelTo(const Moment& target, const std::stop_token& stop)
{
    if (timeline().now().step > furthestSample_)
        sample();
    published_ = false;
    // Tails need the steps that lead up to the target.
    if (timeline_->approach(target, tailSteps_)) {
        history_ = {};
        sampled_ = false;
    }
    const std::int64_t lastStep = timeline_->end().step;
    while (timeline_->now().step < target.step) {
        if (!makeStep(stop))
            return;
        if (source_->state().step > lastStep)
            showRecorders();
        if (source_->state().step > furthestSample_ && pace_.affordsSample(Pace::Clock::now()))
            sample();
        onTheWay_();
    }
    sample();
    timeline_->arrive(target);
    published_ = false;
}

void LiveRun::advance(const std::stop_token& stop)
{
    pace_.stepBegan(Pace::Clock::now());
    try {
        if (makeStep(stop))
            showRecorders();
    } catch (const std::exception& error) {
        fail(error);
    }
}

bool LiveRun::makeStep(const std::stop_token& stop)
{
    // A sample belongs before its step's events, and a pause may yet leave the run between them.
    if (source_->state().step >= furthestSample_ && timeline_->hasEditDue())
        sample();
    published_ = false; // Even a step that is given up may have applied its events.
    history_.observe(source_->state(), tailSteps_, countsOccupancy_);
    const bool made = !stop.stop_requested() && advanceTimeline(stop);
    if (made) {
        sampled_ = false;
        history_.observe(source_->state(), tailSteps_, countsOccupancy_);
        if (const auto mismatch
            = isAsLoaded_ ? replayMismatch(source_->setUp(), source_->state()) : std::nullopt) {
            reports_.emplace_back(LiveRunner::Warning{"Replay: " + *mismatch});
            isAsLoaded_ = false;
        }
    }
    return made;
}

bool LiveRun::advanceTimeline(const std::stop_token& stop)
{
    try {
        return timeline_->advance(stop);
    } catch (const WorkInterrupted&) {
        timeline_->returnToKeyframe();
        history_ = {};
        throw;
    }
}

void LiveRun::sample()
{
    if (std::exchange(sampled_, true))
        return;
    const Pace::Time began = Pace::Clock::now();
    try {
        Sample taken = source_->sample();
        for (const std::string& path : paths_)
            taken.readings.push_back(
                numberInEffect(*source_->state().scenario, catalogue_.schemas(), path));
        furthestSample_ = std::max(furthestSample_, taken.step);
        reports_.emplace_back(std::move(taken));
    } catch (const std::exception& error) {
        fail(error);
    }
    pace_.sampled(began, Pace::Clock::now());
}

void LiveRun::countOccupancy(bool counting)
{
    if (std::exchange(countsOccupancy_, counting) != counting)
        restartOccupancy();
}

void LiveRun::restartOccupancy()
{
    history_.heatMap.clear();
    published_ = !source_;
}

LiveRunner::Update LiveRun::takeUpdate(bool withSnapshot)
{
    LiveRunner::Update update;
    try {
        if (withSnapshot && !std::exchange(published_, true)) {
            update.occupancy = history_.heatMap.occupancyOf(source_->state().scenario->world);
            update.tailHistory = history_.tails.tailHistory();
            update.extent = timeline_->extent();
            update.snapshot = source_->snapshot();
        }
    } catch (const std::bad_alloc& error) {
        fail(error);
    }
    if (source_) {
        for (std::string& warning : source_->takeWarnings())
            reports_.emplace_back(LiveRunner::Warning{std::move(warning)});
    }
    update.reports.swap(reports_);
    return update;
}

void LiveRun::answer(const std::function<void(Answer&)>& work)
{
    Answer result;
    try {
        work(result);
    } catch (const InputError& error) {
        result.refusal = error;
    } catch (const WorkInterrupted&) {
        result.refusal.emplace("It was cancelled.");
    } catch (const std::exception& error) {
        result.refusal.emplace(reasonOf(error));
    }
    if (timeline_)
        result.after = timeline_->now();
    reports_.emplace_back(std::move(result));
}

void LiveRun::fail(const std::exception& error)
{
    // Whoever interrupted the work knows of it.
    if (!dynamic_cast<const WorkInterrupted*>(&error))
        reports_.emplace_back(LiveRunner::Failure{reasonOf(error)});
}

Timeline& LiveRun::timeline()
{
    if (!timeline_)
        throw InputError("No scenario is running.");
    return *timeline_;
}

void LiveRun::reportCut()
{
    furthestSample_ = std::min(furthestSample_, source_->state().step);
    reports_.emplace_back(LiveRunner::Rewind{source_->state().step, source_->state().time});
}

bool LiveRun::showTo(Recorder& recorder)
{
    try {
        recorder.observe(source_->state());
        recorder.record(*source_);
        return true;
    } catch (const std::exception& error) {
        reports_.emplace_back(LiveRunner::Warning{reasonOf(error)});
        return false;
    }
}

void LiveRun::showRecorders()
{
    std::erase_if(recorders_, [this](const auto& recorder) { return !showTo(*recorder); });
}

} // namespace volery
