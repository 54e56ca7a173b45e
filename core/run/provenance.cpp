#include "volery/run/provenance.h"

#include "volery/base/sha256.h"
#include "volery/base/spelling.h"
#include "volery/engine/state.h"
#include "volery/engine/version.h"
#include "volery/scenario/picture_paths.h"

#include <fmt/core.h>

namespace volery {
namespace {

namespace fs = std::filesystem;

/// Such an event would move the end of the replay, and affects nothing else.
void dropChangesOfLastStep(std::vector<Event>& events)
{
    const auto setsSteps = [](const Assignment& set) { return folded(set.path) == "steps"; };
    std::vector<Event> kept;
    for (Event& event : events) {
        auto* edit = std::get_if<SetValues>(&event.edit);
        if (!edit || std::erase_if(edit->assignments, setsSteps) == 0 || !edit->assignments.empty())
            kept.push_back(std::move(event));
    }
    events = std::move(kept);
}

const Value* valueSetBy(const Event& event, std::string_view path)
{
    const Value* found = nullptr;
    for (const Assignment& assignment : assignmentsOf(event.edit))
        found = folded(assignment.path) == path ? &assignment.value : found;
    return found;
}

std::optional<std::uint64_t> seedIn(const Value* value)
{
    const auto* number = value ? std::get_if<double>(&value->data) : nullptr;
    return number ? std::optional(static_cast<std::uint64_t>(*number)) : std::nullopt;
}

/// The last that an event sets `path` to, with its step, or else `first`.
std::string historyOf(std::string_view path, const std::string& first, const Scenario& run,
                      std::optional<std::int64_t> step)
{
    std::string text = first;
    for (const Event& event : run.events) {
        const Value* value = valueSetBy(event, path);
        if (!value || (step && event.step >= *step))
            continue;
        const auto* word = std::get_if<std::string>(&value->data);
        text = fmt::format("{} from step {} ({} at the start)",
                           word ? *word : std::to_string(seedIn(value).value_or(0)), event.step,
                           first);
    }
    return text;
}

/// Those that the run starts with or switches to.
std::set<std::string> behavioursOf(const Scenario& run)
{
    std::set<std::string> behaviours{run.behaviour};
    for (const Event& event : run.events) {
        const Value* value = valueSetBy(event, "behaviour");
        if (const auto* name = value ? std::get_if<std::string>(&value->data) : nullptr)
            behaviours.insert(*name);
    }
    return behaviours;
}

void dropLooks(Scenario& run)
{
    run.title = run.description = "";
    run.steps = 0;
    run.background = {};
    run.view = {};
    run.video = {};
    run.plots = {};
    for (Group& group : run.groups)
        group.colour = "";
    std::erase_if(run.ramps, [](const Ramp& ramp) {
        return ramp.path.starts_with("view.") || ramp.path.starts_with("video.")
            || ramp.path.starts_with("background.");
    });
}

std::string textOf(Scenario run, const Schemas& schemas, const fs::path& file)
{
    if (!file.empty())
        relatePictures(run, schemas, file);
    const auto step = run.recorded ? std::optional(run.recorded->step) : std::nullopt;
    return fmt::format("# {}\n{}", runSummary(run, step), toToml(run));
}

} // namespace

bool isAmidEvents(const State& state)
{
    return state.eventsDone > 0 && (*state.events)[state.eventsDone - 1].step == state.step;
}

const Value* dueValue(const State& state, std::string_view path)
{
    const Value* found = nullptr;
    for (const Event& event : std::span(*state.events).subspan(state.eventsDone)) {
        if (event.step > state.step)
            break;
        if (const Value* value = valueSetBy(event, path))
            found = value;
    }
    return found;
}

std::uint64_t seedAfter(const State& state)
{
    return seedIn(dueValue(state, "seed")).value_or(state.scenario->seed);
}

bool takeSameSteps(Scenario a, Scenario b)
{
    dropLooks(a);
    dropLooks(b);
    return a == b;
}

std::map<std::string, std::string> outsideBuildsOf(const std::set<std::string>& behaviours,
                                                   const Schemas& schemas)
{
    std::map<std::string, std::string> builds;
    for (const std::string& behaviour : behaviours) {
        const auto schema = findSpelled(schemas, behaviour, &BehaviourSchema::name);
        if (schema != schemas.end() && !schema->outsideBuild.empty())
            builds[schema->name] = schema->outsideBuild;
    }
    return builds;
}

std::vector<std::string> changedPlugins(const std::map<std::string, std::string>& recorded,
                                        const std::set<std::string>& behaviours,
                                        const Schemas& schemas)
{
    std::vector<std::string> changed;
    for (const BehaviourSchema& schema : schemas) {
        const auto entry = recorded.find(schema.name);
        if (findSpelled(behaviours, schema.name) != behaviours.end()
            && schema.outsideBuild != (entry == recorded.end() ? "" : entry->second))
            changed.push_back(schema.name);
    }
    return changed;
}

Provenance provenanceOf(const Scenario& run, const State& at, const Schemas& schemas)
{
    Provenance provenance{.version = std::string(programVersion()),
                          .engineRevision = engineRevision,
                          .step = at.step,
                          .hash = isAmidEvents(at) ? "" : hashOf(at),
                          .plugins = outsideBuildsOf(behavioursOf(run), schemas)};
    for (const fs::path& picture : parameterPicturesOf(run, schemas)) {
        if (const auto digest = sha256OfFile(picture))
            provenance.pictures[picture.string()] = *digest;
    }
    return provenance;
}

Scenario recordedRun(Scenario run, const State& at, const Schemas& schemas)
{
    run.recorded = provenanceOf(run, at, schemas);
    run.steps = at.step;
    dropChangesOfLastStep(run.events);
    return run;
}

std::string runSummary(const Scenario& run, std::optional<std::int64_t> step)
{
    std::string title = run.title.empty() ? "" : run.title + ": ";
    std::ranges::replace_if(
        title, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    return fmt::format("{}behaviour {}, seed {}, Volery {} (engine revision {})", title,
                       historyOf("behaviour", run.behaviour, run, step),
                       historyOf("seed", std::to_string(run.seed), run, step), programVersion(),
                       engineRevision);
}

std::string runText(Scenario run, const Schemas& schemas, const fs::path& file)
{
    run.recorded.reset();
    return textOf(std::move(run), schemas, file);
}

std::string runText(const Scenario& run, const State& at, const Schemas& schemas,
                    const fs::path& file)
{
    return textOf(recordedRun(run, at, schemas), schemas, file);
}

std::vector<std::string> replayWarnings(const Scenario& run, const Schemas& schemas,
                                        const std::string& fileName)
{
    std::vector<std::string> warnings;
    if (!run.recorded)
        return warnings;
    if (run.recorded->engineRevision != engineRevision)
        warnings.push_back(fmt::format("{}: it was recorded with engine revision {}, and this is "
                                       "revision {}, so the replay may differ.",
                                       fileName, run.recorded->engineRevision, engineRevision));
    for (const auto& [picture, digest] : run.recorded->pictures) {
        // One that is missing is refused when the run needs it.
        if (sha256OfFile(picture).value_or(digest) != digest)
            warnings.push_back(fmt::format("{}: the picture {} has changed since it was recorded, "
                                           "so the replay may differ.",
                                           fileName, picture));
    }
    for (const std::string& name :
         changedPlugins(run.recorded->plugins, behavioursOf(run), schemas))
        warnings.push_back(fmt::format("{}: it was recorded with another build of the plugin "
                                       "\"{}\", so the replay may differ.",
                                       fileName, name));
    return warnings;
}

LoadedScenario loadRun(const fs::path& file, const Schemas& schemas)
{
    LoadedScenario loaded = loadScenario(file, schemas);
    std::ranges::move(replayWarnings(loaded.scenario, schemas, file.string()),
                      std::back_inserter(loaded.warnings));
    return loaded;
}

std::optional<std::string> replayMismatch(const Scenario& run, const State& state)
{
    if (!run.recorded || run.recorded->step != state.step || run.recorded->hash.empty()
        || isAmidEvents(state))
        return std::nullopt;
    const std::string hash = hashOf(state);
    if (hash == run.recorded->hash)
        return std::nullopt;
    return fmt::format("this is not the run that was recorded: at step {} its hash is {}, not {}.",
                       state.step, hash, run.recorded->hash);
}

} // namespace volery
