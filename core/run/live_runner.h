#pragma once

#include "volery/base/error.h"
#include "volery/run/extent.h"
#include "volery/run/occupancy.h"
#include "volery/run/runner.h"
#include "volery/run/tail_recorder.h"

#include <deque>
#include <functional>
#include <variant>

namespace volery {

class Recorder;

/// Runs a scenario on a thread of its own, for a window. No call waits for the simulation, and the
/// simulation never waits for the caller. It starts empty and paused, and runs on past `steps`.
class LiveRunner {
public:
    /// Each request that can be refused gets exactly one, in the order asked.
    struct Answer {
        std::optional<InputError> refusal; ///< If there is one, nothing has changed.
        Moment before;                     ///< Where edits were made.
        Moment after;
        std::shared_ptr<const Future> cut; ///< By those edits, or null.
        bool cutsEdits = false;            ///< Whether that holds any.
        std::shared_ptr<Checkpoint>
            checkpoint; ///< If one was asked for; the receiver may move from it.
    };

    struct Warning {
        std::string text;
    };

    /// A step could not be made, and the run has paused.
    struct Failure {
        std::string text;
    };

    /// The timeline has been cut off at this step, and what was reported of later ones is void.
    struct Rewind {
        std::int64_t step = 0;
        double time = 0;
    };

    using Report = std::variant<Sample, Answer, Warning, Failure, Rewind>;

    /// Where on the timeline edits are made.
    enum class Place { Here, AtTheEnd };

    /// Where the run rests once a future is put back: at the moment, or past its step's edits.
    enum class Rest { AtMoment, AfterEdits };

    /// A function is called on the run's thread, for a watchlist that may be slow to work out. It
    /// refuses the scenario by throwing InputError.
    using FirstWatchlist = std::variant<Watchlist, std::function<Watchlist(const Scenario&)>>;

    /// Of slow work on the run's thread, such as finding ways.
    struct Progress {
        std::string task;
        double share = 0;
        bool operator==(const Progress&) const = default;
    };

    struct Update {
        std::deque<Report> reports; ///< In the order in which they arose.
        Snapshot snapshot;          ///< Null if unchanged. It shows everything answered so far.
        TailHistory tailHistory;    ///< Leads up to the snapshot, if there is one.
        std::shared_ptr<const Occupancy> occupancy; ///< Likewise; null while there is none.
        Extent extent;                              ///< Likewise.
        bool isSeeking = false; ///< The run has yet to reach the step that was last sought.
        bool atRest = false;    ///< Paused, with all that was asked for done and reported.
        std::optional<Progress> progress; ///< While one request or step takes long.
    };

    /// `catalogue` must outlive the runner; 0 threads means one per core.
    explicit LiveRunner(const Catalogue& catalogue, int threads = 0);
    ~LiveRunner();

    // Each of these requests gets an `Answer`.

    /// Starts `scenario` from step 0, giving up a step in progress. If it cannot start, the
    /// current run goes on. It may start `from` the state of a checkpoint of that scenario.
    void load(Scenario scenario, FirstWatchlist watchlist, Snapshot from = {});

    /// Samples other things from this step on.
    void watch(Watchlist watchlist);

    /// Makes edits before the next step, all or none, and cuts off the timeline's future.
    void apply(Edits edits, Event::Origin origin = Event::Origin::Editing,
               Place place = Place::Here);

    /// Goes back to a moment that an `Answer` has given, and cuts the timeline off there. A
    /// `future` that was once cut off at that moment is put back. The answer has the one cut off
    /// now.
    void rewind(const Moment& moment, std::shared_ptr<const Future> future = {},
                Rest rest = Rest::AtMoment);

    /// As `Timeline::checkpointBefore` a step, or `Timeline::checkpoint` without one.
    void fetch(std::optional<std::int64_t> step);

    /// It observes and records this step and each that is played from now on, or that a seek adds
    /// to the timeline, on the run's thread. One that throws is removed, with a warning.
    void addRecorder(std::shared_ptr<Recorder> recorder);
    void removeRecorder(std::shared_ptr<Recorder> recorder);

    // These requests get none.

    /// Goes to a step of the timeline, or runs on to one beyond it. A later seek or a pause gives
    /// this one up.
    void seek(std::int64_t step);

    void play();

    /// Gives up a step in progress. The step that the run rests at is always sampled.
    void pause();

    /// Pauses, and gives up the work that `Update::progress` describes. A request is then refused.
    /// A step may be half made, so the run goes back to the keyframe before it.
    void interrupt();

    /// Pauses, then makes one step and samples it.
    void step();

    /// 0 for as fast as possible. Every step is sampled while there is time to spare; without it,
    /// samples are thinned to a fifth of the thread's time.
    void setSpeed(double stepsPerSecond);

    /// How far back tails reach from now on; 0 for none.
    void setTailSteps(std::int64_t steps);

    /// Whether to add up an occupancy from now on. A `load` whose view shows one switches that on.
    void countOccupancy(bool counting);

    /// Drops the occupancy so far. So do a `load`, going back, and the first step after an edit of
    /// anything solid or of an exit, so that it is of one layout; the run's own ramps and events do
    /// not.
    void restartOccupancy();

    /// What has happened since the last call. Steps are copied into snapshots no more often than
    /// this is called.
    Update poll();

private:
    class Loop;
    std::unique_ptr<Loop> loop_;
};

} // namespace volery
