#include "volery/sweep/final_world.h"

#include "volery/base/progress.h"
#include "volery/base/quoting.h"
#include "volery/base/spelling.h"
#include "volery/scenario/dry_run.h"

namespace volery {
namespace {

bool mayChangeWorld(const Scenario& scenario)
{
    const auto isOfWorld
        = [](const auto& one) { return folded(unquoted(one.path)).starts_with("world"); };
    return std::ranges::any_of(scenario.ramps, isOfWorld)
        || std::ranges::any_of(scenario.events, [&](const Event& event) {
               return std::ranges::any_of(assignmentsOf(event.edit), isOfWorld);
           });
}

} // namespace

const World& FinalWorld::of(const RunResult& result)
{
    if (isConstant_ || step_ == result.steps)
        return world_;
    const auto unreported = ProgressObserver::muted();
    const Scenario scenario = experiment_->scenarioOf(result.run);
    isConstant_ = !mayChangeWorld(scenario);
    step_ = result.steps;
    world_ = scenario.world;
    if (isConstant_)
        return world_;

    // A step is sampled after its ramps, and before its events.
    DryRun dryRun(scenario, experiment_->schemas());
    for (const Event& event : scenario.events) {
        if (event.step < result.steps)
            dryRun.play(event);
    }
    dryRun.play({result.steps, SetValues{}});
    return world_ = dryRun.now().world;
}

} // namespace volery
