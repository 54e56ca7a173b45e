#include "widgets/film/shot.h"

#include "volery/scenario/difference.h"
#include "widgets/film/frame_painter.h"

#include <utility>

namespace volery {

ShotMaker::ShotMaker(const FilmPlan& plan, const Catalogue& catalogue)
    : view_(plan.view)
    , history_{TailRecorder(plan.tailHistory), OccupancyMeter(plan.occupancy)}
    , plots_(plotBandFor(plan, catalogue))
{
}

void ShotMaker::observe(const State& state)
{
    const auto before = std::exchange(scenario_, state.scenario);
    if (!view_)
        view_ = scenario_->view;
    else if (before && before != scenario_)
        view_ = followedView(*view_, before->view, scenario_->view);
    history_.observe(state, view_->tailSteps, view_->showOccupancy);
    if (plots_)
        plots_->observe(state);
}

void ShotMaker::plot(const State& state, const Workers& workers)
{
    if (plots_)
        plots_->add(state, workers);
}

Shot ShotMaker::shotOf(const Snapshot& state)
{
    observe(*state);
    return {state, *view_, history_.tails.tailHistory(),
            history_.heatMap.occupancyOf(state->scenario->world),
            plots_ ? plots_->picture() : QImage()};
}

} // namespace volery
