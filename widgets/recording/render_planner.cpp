#include "widgets/recording/render_planner.h"

#include "volery/scenario/difference.h"
#include "widgets/document/document.h"
#include "widgets/recording/record_settings.h"
#include "widgets/viewport/viewport.h"

namespace volery {

FilmPlan RenderPlanner::planNow(Scenario run, const RecordSettings& settings) const
{
    FilmPlan plan{.run = document.presented(std::move(run)),
                  .view = document.view(),
                  .tailHistory = playback.tailHistory(),
                  .occupancy = playback.occupancy(),
                  .spare = spare};
    plan.run.video = settings.videoIn(viewport.theme());
    return plan;
}

void RenderPlanner::prepare(std::int64_t step, const RecordSettings& settings,
                            std::function<void(ReplayStart)> take) const
{
    const ViewSettings& view = document.view();
    std::int64_t leadInFrom = step - view.tailSteps;
    if (view.showOccupancy && playback.occupancy())
        leadInFrom = std::min(leadInFrom, playback.occupancy()->firstStep - 1);
    leadInFrom = std::max<std::int64_t>(leadInFrom, 0);

    playback.fetchBefore(leadInFrom, [planner = *this, settings, leadInFrom,
                                      take = std::move(take)](Checkpoint checkpoint) {
        FilmPlan plan = planner.planNow(checkpoint.run, settings);
        plan.tailHistory.clear();
        plan.occupancy.reset();
        // What the run itself has done to the view since then, it will do again.
        plan.view = followedView(*plan.view, planner.document.inForce().view,
                                 checkpoint.state.scenario->view);
        take({std::move(checkpoint), std::move(plan), leadInFrom});
    });
}

} // namespace volery
