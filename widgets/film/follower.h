#pragma once

#include "widgets/film/film_plan.h"

namespace volery {

class Terrain;

/// All that one frame takes from a run.
struct Shot {
    Snapshot state;
    ViewSettings view;
    TailHistory tailHistory;
    std::shared_ptr<const Occupancy> occupancy;
};

/// Keeps what a picture needs of the steps before it, whether or not those get frames: the view as
/// ramps and events have left it, the tails and the heat map.
class Follower {
public:
    explicit Follower(const FilmPlan& plan);

    /// Call it at each step. After a jump, tails and heat map begin afresh, and the heat map
    /// also after a live edit of the walls.
    void observe(const State& state);

    void setView(const ViewSettings& view) { view_ = view; }

    /// Observes `state` too, unless that has been done.
    Shot shotOf(const Snapshot& state);

private:
    /// Since the last call. Ramps and events are part of the run, and do not count.
    bool wereWallsEdited(const State& state, const Scenario& before);

    std::shared_ptr<const Occupancy> occupancyOf(const World& world);

    std::optional<ViewSettings> view_;
    std::shared_ptr<const Scenario> scenario_; ///< In force at the last step; null before any.
    std::int64_t step_ = 0;
    std::shared_ptr<const Terrain> terrain_;
    std::size_t eventsDone_ = 0;
    TailRecorder tailRecorder_;
    OccupancyMeter meter_;

    // From before the first step.
    TailHistory earlierTails_;
    std::shared_ptr<const Occupancy> earlierOccupancy_;
};

} // namespace volery
