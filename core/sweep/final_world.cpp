#include "volery/sweep/final_world.h"

#include "volery/base/progress.h"
#include "volery/scenario/dry_run.h"

namespace volery {

const World& FinalWorld::of(const RunResult& result)
{
    if (isConstant_ || step_ == result.steps)
        return world_;
    const ProgressObserver unreported({}, [](std::string_view /*task*/, double /*share*/) {});
    const Scenario scenario = experiment_->scenarioOf(result.run);
    isConstant_ = scenario.events.empty() && scenario.ramps.empty();
    step_ = result.steps;
    world_ = scenario.world;
    if (isConstant_ || result.steps == 0)
        return world_;

    // A step's ramps and events come after its sample.
    DryRun dryRun(scenario, experiment_->schemas());
    for (const Event& event : scenario.events) {
        if (event.step < result.steps)
            dryRun.play(event);
    }
    dryRun.play({result.steps - 1, SetValues{}});
    return world_ = dryRun.now().world;
}

} // namespace volery
