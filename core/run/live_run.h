#pragma once

#include "volery/run/live_pace.h"
#include "volery/run/live_runner.h"
#include "volery/run/motion_history.h"
#include "volery/run/timeline.h"

#include <functional>

namespace volery {

/// The side of a LiveRunner that its thread alone touches: one run after another, with its
/// timeline, samples, tails and recorders. Functions are documented in LiveRunner.
class LiveRun {
public:
    /// `onTheWay` is called after each step that is replayed to reach a moment.
    LiveRun(const Catalogue& catalogue, int threads, std::function<void()> onTheWay);

    bool canAdvance() const { return source_ && !source_->isAtEnd(); }
    bool isSampled() const { return sampled_; }
    bool isPublished() const { return published_; }
    Pace& pace() { return pace_; }
    void setTailSteps(std::int64_t steps) { tailSteps_ = steps; }

    /// The work of `load`, once the source is open. If it throws, the current run goes on.
    void start(std::unique_ptr<FrameSource> source, std::vector<std::string> paths,
               const Snapshot& from);

    void load(Scenario scenario, const LiveRunner::FirstWatchlist& first, const Snapshot& from);
    void watch(Watchlist watchlist);
    void apply(const Edits& edits, Event::Origin origin, LiveRunner::Place place,
               const std::stop_token& stop);
    void rewind(const Moment& moment, const std::shared_ptr<const Future>& future,
                LiveRunner::Rest rest, const std::stop_token& stop);
    void fetch(std::optional<std::int64_t> step);
    void addRecorder(std::shared_ptr<Recorder> recorder);
    void removeRecorder(const std::shared_ptr<Recorder>& recorder);
    void seek(std::int64_t step, const std::stop_token& stop);
    void countOccupancy(bool counting);
    void restartOccupancy();

    void advance(const std::stop_token& stop);

    /// Unless this step has been sampled.
    void sample();

    /// The reports since the last call. The rest only `withSnapshot`, and if it has changed.
    LiveRunner::Update takeUpdate(bool withSnapshot);

private:
    using Answer = LiveRunner::Answer;

    void answer(const std::function<void(Answer&)>& work);
    void fail(const std::exception& error);
    Timeline& timeline();
    void travelTo(const Moment& target, const std::stop_token& stop);
    void reach(const Moment& target, const std::stop_token& stop);
    bool makeStep(const std::stop_token& stop);
    bool advanceTimeline(const std::stop_token& stop);
    void reportCut();

    bool showTo(Recorder& recorder);
    void showRecorders();

    const Catalogue& catalogue_;
    int threads_;
    std::function<void()> onTheWay_;

    std::unique_ptr<FrameSource> source_;
    std::unique_ptr<Timeline> timeline_;
    std::vector<std::string> paths_;

    std::vector<std::shared_ptr<Recorder>> recorders_;

    MotionHistory history_;
    std::int64_t tailSteps_ = 0;
    bool countsOccupancy_ = false;

    std::deque<LiveRunner::Report> reports_;
    Pace pace_;
    std::int64_t furthestSample_ = -1;
    bool isAsLoaded_ = false; ///< So a recorded run must reach its recorded hash.
    bool sampled_ = true;
    bool published_ = true;
};

} // namespace volery
