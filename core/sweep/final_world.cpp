#include "volery/sweep/final_world.h"

#include "volery/geometry/progress.h"
#include "volery/scenario/rehearsal.h"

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
    Rehearsal rehearsal(scenario, experiment_->schemas());
    for (const Event& event : scenario.events) {
        if (event.step < result.steps)
            rehearsal.play(event);
    }
    rehearsal.play({result.steps - 1, SetValues{}});
    return world_ = rehearsal.now().world;
}

} // namespace volery
