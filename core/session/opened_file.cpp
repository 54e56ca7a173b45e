#include "volery/session/opened_file.h"

#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/plots/plot_plan.h"
#include "volery/run/provenance.h"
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

/// Names the parameters in events and plots in full. A bare name belongs to whichever behaviour is
/// current, so it would change its meaning if the user switched.
void nameInFull(Scenario& scenario, const Schemas& schemas)
{
    if (!scenario.plots.empty())
        scenario.plots = PlotPlan(scenario, schemas).plots();
    DryRun dryRun(scenario, schemas);
    for (std::size_t done = 0; Event & event : scenario.events) {
        reportProgress("Preparing the timeline", done++, scenario.events.size());
        nameInFull(event.edit, dryRun.now(), schemas);
        dryRun.play(event);
    }
}

} // namespace

OpenedFile prepareToOpen(LoadedScenario loaded, const std::filesystem::path& file,
                         const Schemas& schemas)
{
    OpenedFile opened{.loaded = std::move(loaded), .file = file};
    Scenario& scenario = opened.loaded.scenario;
    try {
        nameInFull(scenario, schemas);
    } catch (const InputError& error) {
        opened.refusal = error;
        return opened;
    }
    opened.editLog = EditLog(scenario);
    opened.editLog.setUpAt(opened.editLog.end(), schemas); // The log remembers the answer.
    opened.copyToRun = opened.copyToEdit = opened.copyAsSaved = scenario;
    return opened;
}

OpenedFile prepareToOpen(Checkpoint checkpoint, std::vector<std::string> warnings,
                         const Schemas& schemas)
{
    auto& [run, state] = checkpoint;
    if (!run.recorded)
        run.recorded = provenanceOf(run, state, schemas);
    OpenedFile opened = prepareToOpen(
        LoadedScenario{.scenario = std::move(run), .warnings = std::move(warnings)}, {}, schemas);
    opened.state = std::make_shared<State>(std::move(state));
    return opened;
}

OpenedFile readToOpen(const std::filesystem::path& file, const Catalogue& catalogue)
{
    const Schemas& schemas = catalogue.schemas();
    if (!isHdf5File(file))
        return prepareToOpen(loadRun(file, schemas), file, schemas);
    LoadedCheckpoint loaded = loadCheckpoint(file, catalogue);
    return prepareToOpen(std::move(loaded.checkpoint), std::move(loaded.warnings), schemas);
}

} // namespace volery
