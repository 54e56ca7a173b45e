#include "widgets/film/follower.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/scenario/difference.h"

#include <algorithm>
#include <utility>

namespace volery {

Follower::Follower(const FilmPlan& plan)
    : view_(plan.view)
    , earlierTails_(plan.tailHistory)
    , earlierOccupancy_(plan.occupancy)
{
}

void Follower::observe(const State& state)
{
    const auto before = std::exchange(scenario_, state.scenario);
    if (!view_)
        view_ = scenario_->view;
    else if (before && before != scenario_)
        view_ = followedView(*view_, before->view, scenario_->view);

    const std::int64_t steps = state.step - std::exchange(step_, state.step);
    if (before && steps == 0)
        return;
    const bool hasJumped = before && steps != 1;
    if (hasJumped) {
        tailRecorder_ = {};
        earlierTails_.clear();
    }
    const bool wasEdited = wereWallsEdited(state, before ? *before : *scenario_);
    if (hasJumped || wasEdited || !view_->showOccupancy) {
        meter_.clear();
        earlierOccupancy_.reset();
    }
    if (before && !hasJumped && view_->showOccupancy)
        meter_.record(state);
    tailRecorder_.record(state, view_->tailSteps);
    if (!earlierTails_.empty() && earlierTails_.back()->step < step_ - view_->tailSteps)
        earlierTails_.clear();
}

bool Follower::wereWallsEdited(const State& state, const Scenario& before)
{
    const auto terrain = std::exchange(terrain_, state.compiled->terrain);
    const bool hadEvents = std::exchange(eventsDone_, state.eventsDone) != state.eventsDone;
    const auto movesWalls = [](const Ramp& ramp) { return ramp.path.starts_with("wall"); };
    return terrain && terrain != terrain_ && !hadEvents
        && std::ranges::none_of(before.ramps, movesWalls);
}

Shot Follower::shotOf(const Snapshot& state)
{
    observe(*state);
    Shot shot{state, *view_, earlierTails_, occupancyOf(state->scenario->world)};
    std::ranges::copy(tailRecorder_.tailHistory(), std::back_inserter(shot.tailHistory));
    return shot;
}

std::shared_ptr<const Occupancy> Follower::occupancyOf(const World& world)
{
    auto counted = meter_.occupancyOf(world);
    if (!counted || !earlierOccupancy_)
        return counted ? counted : earlierOccupancy_;

    const auto gridOf = [](const Occupancy& sums) {
        return std::tie(sums.low, sums.cell, sums.columns, sums.rows);
    };
    if (gridOf(*counted) != gridOf(*earlierOccupancy_)) {
        earlierOccupancy_.reset();
        return counted;
    }
    auto both = std::make_shared<Occupancy>(*earlierOccupancy_);
    std::ranges::transform(both->times, counted->times, both->times.begin(), std::plus());
    both->total += counted->total;
    both->lastStep = counted->lastStep;
    return both;
}

} // namespace volery
