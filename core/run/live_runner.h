#pragma once

#include "volery/run/occupancy.h"
#include "volery/run/runner.h"
#include "volery/run/tracker.h"
#include "volery/scenario/error.h"

#include <deque>

namespace volery {

/// What a live run's samples hold: a reading for each metric, then one for each path.
struct Watchlist {
    std::vector<std::string> metrics;
    std::vector<std::string> paths; ///< In full. Undefined while a path names no number.
};

/// Runs a scenario on a thread of its own, for a window. No call waits for the simulation, and the
/// simulation never waits for the caller. It starts empty and paused, and runs on past `steps`.
class LiveRunner {
public:
    /// The answer to a `load`, `apply` or `restore`. Each gets exactly one, in the order asked.
    struct Answer {
        std::optional<InputError> refusal; ///< If there is one, nothing has changed.
        Snapshot before;                   ///< The state that an action on the agents was made in.
    };
    struct Warning {
        std::string text;
    };
    /// A step could not be made, and the run has paused.
    struct Failure {
        std::string text;
    };
    /// An edit or an event has changed the behaviour.
    struct Switch {
        std::int64_t step = 0;
        double time = 0;
        std::string title; ///< Of the new one.
    };
    /// The run has gone back to this step, and what was reported of later ones is void.
    struct Rewind {
        std::int64_t step = 0;
        double time = 0;
    };
    using Report = std::variant<Sample, Answer, Warning, Failure, Switch, Rewind>;

    struct News {
        std::deque<Report> reports; ///< In the order in which they arose.
        Snapshot snapshot;          ///< Null if unchanged. It shows everything answered so far.
        Track track;                ///< Leads up to the snapshot, if there is one.
        std::shared_ptr<const Occupancy> occupancy; ///< Likewise; null while there is none.
        bool atRest = false; ///< Paused, with all that was asked for done and reported.
    };

    /// `catalogue` must outlive the runner; 0 threads means one per core.
    explicit LiveRunner(const Catalogue& catalogue, int threads = 0);
    ~LiveRunner();

    /// Starts `scenario` from step 0, giving up a step in progress. If it cannot start, the
    /// current run goes on.
    void load(Scenario scenario, Watchlist watchlist);

    /// Makes edits before the next step, all or none.
    void apply(Edits edits);

    /// Goes back to a state that an `Answer` of this run has given.
    void restore(Snapshot earlier);

    void play();

    /// Gives up a step in progress. The step that the run rests at is always sampled.
    void pause();

    /// Pauses, then makes one step and samples it.
    void step();

    /// 0 for as fast as possible. Every step is sampled while there is time to spare; without it,
    /// samples are thinned to a fifth of the thread's time.
    void setSpeed(double stepsPerSecond);

    /// How far back tracks reach from now on; 0 for none.
    void setTrackSteps(std::int64_t steps);

    /// Whether to add up an occupancy from now on. A `load` whose view shows one switches that on.
    void countOccupancy(bool counting);

    /// Drops the occupancy so far. So do a `load`, a `restore`, and the first step after an edit of
    /// anything solid or of an exit, so that it is of one layout; the run's own ramps and events do
    /// not.
    void restartOccupancy();

    /// What has happened since the last call. Steps are copied into snapshots no more often than
    /// this is called.
    News poll();

private:
    class Loop;
    std::unique_ptr<Loop> loop_;
};

} // namespace volery
