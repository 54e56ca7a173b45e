#include "run_start.h"

#include "console.h"
#include "loading.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/file_kind.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/ranges.h"

#include <fmt/core.h>

namespace volery {
namespace {

RunPlan planOf(const Arguments& arguments, const Scenario& scenario, const Schemas& schemas)
{
    RunPlan plan{.steps = arguments.whole("steps", limits::wholeNumber),
                 .every = arguments.whole("every", {1, limits::wholeNumber.max}).value_or(1)};
    if (const auto condition = arguments.value("stop-when"))
        plan.stopWhen = readingOption(
            "stop-when", [&] { return parseStopCondition(*condition, scenario, schemas); });
    return plan;
}

RunStart fromScenario(const Arguments& arguments, const Schemas& schemas)
{
    std::vector<std::string> settings = arguments.values("set");
    if (const auto seed = arguments.whole("seed", limits::wholeNumber))
        settings.push_back(fmt::format("seed={}", *seed));
    LoadedScenario loaded = openScenario(*arguments.operand, settings, schemas);
    RunPlan plan = planOf(arguments, loaded.scenario, schemas);
    const bool isAsInFile
        = settings.empty() && plan.steps.value_or(loaded.scenario.steps) == loaded.scenario.steps;
    return {std::move(loaded.scenario), std::move(loaded.source), std::move(plan), {}, isAsInFile};
}

/// How many of the events that are due at the state's step can happen.
std::size_t possibleEvents(const State& state, const Catalogue& catalogue)
{
    if (state.dueEvent() == nullptr)
        return 0;
    Simulation trial(state, catalogue, 1);
    try {
        trial.apply(SetValues{});
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the count tells
    }
    return trial.state().eventsDone - state.eventsDone;
}

/// Makes the settings an event at the checkpoint's step, after those that the run has there, but
/// before one that has ended it, which they may be meant to mend. Returns the last step, if they
/// set that.
std::optional<std::int64_t> addEvent(Checkpoint& checkpoint,
                                     const std::vector<std::string>& settings,
                                     const Catalogue& catalogue)
{
    const Schemas& schemas = catalogue.schemas();
    auto& [run, state] = checkpoint;
    Scenario before = *state.scenario;
    auto place = run.events.begin() + static_cast<std::ptrdiff_t>(state.eventsDone);
    for (std::size_t left = possibleEvents(state, catalogue); left > 0; --left, ++place)
        applyEdit(before, schemas, place->edit);

    SetValues edit;
    for (const std::string& setting : settings)
        edit.assignments.push_back(parseAssignment(setting, before, schemas));
    Scenario after = before;
    applyEdit(after, schemas, edit);
    for (Assignment& assignment : edit.assignments) {
        // A path that holds an item's new name would not yet lead anywhere.
        if (namesValue(after, schemas, assignment.path)) {
            const std::string full = fullPath(after, schemas, assignment.path);
            if (namesValue(before, schemas, full))
                assignment.path = full;
        }
    }

    run.events.insert(place, {state.step, std::move(edit)});
    validate(run, schemas);
    anchorPictures(run, schemas, {});
    state.events = std::make_shared<const std::vector<Event>>(run.events);
    return after.steps != before.steps ? std::optional(after.steps) : std::nullopt;
}

RunStart fromCheckpoint(const Arguments& arguments, const Catalogue& catalogue)
{
    if (arguments.has("seed"))
        throw InputError("--seed: a resumed run has its seed. To branch off with other random "
                         "numbers from here on, use --set seed=S.");
    const std::string file = *arguments.value("resume");
    LoadedCheckpoint loaded
        = readingOption("resume", [&] { return loadCheckpoint(file, catalogue); });
    printWarnings(loaded.warnings);
    auto& [run, state] = loaded.checkpoint;

    std::optional<std::int64_t> newLastStep;
    if (arguments.has("set"))
        newLastStep = readingOption(
            "set", [&] { return addEvent(loaded.checkpoint, arguments.values("set"), catalogue); });

    RunPlan plan = planOf(arguments, run, catalogue.schemas());
    if (plan.steps && *plan.steps < state.step)
        throw InputError(
            fmt::format("--steps: {} is at step {}, which is past step {}. Steps count "
                        "from the start of the run.",
                        file, state.step, *plan.steps));
    if (!plan.steps)
        plan.steps = newLastStep;
    if (!arguments.has("steps") && plan.lastStep(state) <= state.step)
        printWarnings(
            {fmt::format("{} is at step {}, and its scenario ends at step {}. Use --steps "
                         "to go further.",
                         file, state.step, plan.lastStep(state))});
    Sampling sampling = loaded.sampling.value_or(Sampling());
    if (!arguments.has("every"))
        plan.every = sampling.every;
    plan.isResumed = true;
    plan.lastSample = std::move(loaded.lastSample);
    const bool staysUnfinished
        = plan.lastStep(state) < state.step && !isFinishedOutput(file, FileKind::Checkpoint);
    return {.run = std::move(run),
            .source = {.file = file},
            .plan = std::move(plan),
            .state = std::move(state),
            .measured = std::move(sampling.metrics),
            .staysUnfinished = staysUnfinished};
}

} // namespace

RunStart startOf(const Arguments& arguments, const Catalogue& catalogue)
{
    if (arguments.operand && arguments.has("resume"))
        throw InputError("--resume takes the place of SCENARIO, since a checkpoint holds its own.");
    if (!arguments.operand && !arguments.has("resume"))
        throw InputError("SCENARIO is missing.\nSee volery-cli run --help.");
    return arguments.operand ? fromScenario(arguments, catalogue.schemas())
                             : fromCheckpoint(arguments, catalogue);
}

} // namespace volery
