#pragma once

#include "volery/run/motion_history.h"
#include "widgets/film/film_plan.h"
#include "widgets/film/plot_band.h"

namespace volery {

class Catalogue;

/// All that one frame takes from a run.
struct Shot {
    Snapshot state;
    ViewSettings view;
    TailHistory tailHistory;
    std::shared_ptr<const Occupancy> occupancy;
    QImage plots; ///< Null if the film has none.
};

/// Makes shots. It is shown every step, even those that get no frame, since ramps and events change
/// the view, and the tails and heat map need them all.
class ShotMaker {
public:
    /// Throws InputError. `catalogue` must outlive it.
    ShotMaker(const FilmPlan& plan, const Catalogue& catalogue);

    void observe(const State& state);
    void setView(const ViewSettings& view) { view_ = view; }
    void outdateHeatMap() { history_.heatMap.outdate(); }

    /// Gives the plots their next point.
    void plot(const State& state, const Workers& workers);

    /// Observes `state` too. With plots, it waits for the GUI thread as `PlotBand::picture` does.
    Shot shotOf(const Snapshot& state);

private:
    std::optional<ViewSettings> view_;
    std::shared_ptr<const Scenario> scenario_; ///< In force at the last step; null before any.
    MotionHistory history_;
    std::unique_ptr<PlotBand> plots_;
};

} // namespace volery
