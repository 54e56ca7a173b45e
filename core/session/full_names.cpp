#include "volery/session/full_names.h"

#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/plots/plot_plan.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/paths.h"

#include <algorithm>

namespace volery {

namespace {

void nameInFull(Edit& edit, const Scenario& then, const Schemas& schemas)
{
    const auto spellOut = [&](std::string& path) {
        if (!namesValue(then, schemas, path))
            return;
        if (std::string full = fullPath(then, schemas, path);
            full.find("parameters.") != std::string::npos)
            path = std::move(full);
    };
    if (auto* values = std::get_if<SetValues>(&edit)) {
        // An edit that sets the behaviour fixes the meaning of its own bare names.
        if (std::ranges::any_of(values->assignments, [](const Assignment& each) {
                return folded(each.path) == "behaviour";
            }))
            return;
        for (Assignment& assignment : values->assignments)
            spellOut(assignment.path);
    } else if (auto* insertion = std::get_if<InsertItems>(&edit)) {
        for (Item& item : insertion->items) {
            if (auto* ramp = std::get_if<Ramp>(&item))
                spellOut(ramp->path);
        }
    }
}

} // namespace

Scenario withFullNames(Scenario scenario, const Schemas& schemas)
{
    if (!scenario.plots.empty())
        scenario.plots = PlotPlan(scenario, schemas).plots();
    DryRun dryRun(scenario, schemas);
    for (std::size_t done = 0; Event & event : scenario.events) {
        reportProgress("Preparing the timeline", done++, scenario.events.size());
        nameInFull(event.edit, dryRun.now(), schemas);
        dryRun.play(event);
    }
    return scenario;
}

} // namespace volery
