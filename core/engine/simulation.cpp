#include "volery/engine/simulation.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/engine/capacity.h"
#include "volery/engine/changes.h"
#include "volery/engine/event_batch.h"
#include "volery/engine/precision.h"
#include "volery/engine/run_warnings.h"
#include "volery/engine/stepper.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/item_index.h"
#include "volery/scenario/models.h"
#include "volery/scenario/refusal.h"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace volery {
namespace {

/// `cause`, for which the ramps of the state's step were refused, with that step and the ramps at
/// fault in front. Its path is that of the first of them.
InputError rampFailure(const State& state, const Catalogue& catalogue, const InputError& cause)
{
    // Each is tried alone. If none fails alone, those that change anything fail together.
    const std::vector<Ramp>& ramps = state.scenario->ramps;
    std::vector<std::size_t> blamed;
    for (std::size_t index = 0; index < ramps.size(); ++index) {
        Scenario trial = *state.scenario;
        trial.ramps = {ramps[index]};
        try {
            if (!applyRamps(trial, catalogue.schemas(), state.step))
                continue;
            State draft = state;
            const auto compiled = compileScenario(trial, state.compiled->behaviour, state.origin,
                                                  state.compiled.get());
            adoptScenario(draft, std::make_shared<const Scenario>(std::move(trial)), compiled,
                          WallChange::Driven);
            blamed.push_back(index);
        } catch (const InputError&) {
            blamed = {index};
            break;
        }
    }
    if (blamed.empty())
        return cause;
    std::vector<std::string> paths;
    paths.reserve(blamed.size());
    for (const std::size_t index : blamed)
        paths.push_back(ramps[index].path);
    return InputError(fmt::format("The ramp{} on {} cannot go on at step {}. {}",
                                  paths.size() > 1 ? "s" : "", listed(paths, "and"), state.step,
                                  cause.what()),
                      fmt::format("ramp.{}", blamed.front()));
}

} // namespace

struct Simulation::Parts {
    const Catalogue& catalogue;
    Workers workers;
    Scenario scenario; ///< The one that is edited; the state has an immutable copy.
    State state;
    Stepper stepper;
    std::vector<std::string> warnings;
    bool warnedOfCoarseness = false;
    std::set<std::string> warned;
    RunWarnings losses;
    ItemIndex index; ///< Of `scenario`. Ramps change only numbers, which it does not hold.
    bool differsFromState = false; ///< Whether `scenario` may differ from the state's.

    /// Comes before each change to `scenario`. It takes back an earlier one that the state has not
    /// adopted, because it was refused or its step was stopped.
    void beginChange()
    {
        if (std::exchange(differsFromState, true)) {
            scenario = *state.scenario;
            index = {};
        }
    }

    const std::shared_ptr<const Behaviour>& behaviour() const
    {
        return behaviourOf(scenario, catalogue.schemas()).implementation;
    }

    std::shared_ptr<const CompiledScenario> compile() const
    {
        return compileScenario(scenario, behaviour(), state.origin, state.compiled.get());
    }

    /// Hands the edited scenario to the state. `compiled` may have been compiled from it already.
    void publish(WallChange change = WallChange::PutDown,
                 std::shared_ptr<const CompiledScenario> compiled = {})
    {
        const std::shared_ptr<const CompiledScenario> before = state.compiled;
        if (!compiled || compiled->terrain->layout().origin != state.origin)
            compiled = compile();
        adoptScenario(state, std::make_shared<const Scenario>(scenario), compiled, change);
        differsFromState = false;
        if (state.compiled->behaviour != before->behaviour
            || state.compiled->prepared != before->prepared)
            collectBehaviourWarnings();
        if (state.compiled->behaviour != before->behaviour)
            warnOfScale();
    }

    void warnOfScale()
    {
        const Vec3& size = scenario.world.size;
        const double across = std::max({size.x(), size.y(), size.z()});
        if (state.compiled->perceptionRange > across / 2
            && !scenario.parameters.contains(scenario.behaviour))
            warnOnce(fmt::format("The defaults of \"{}\" suit a larger world: its agents perceive "
                                 "as far as {:g}, and this world is {:g} across.",
                                 scenario.behaviour, state.compiled->perceptionRange, across));
    }

    void collectBehaviourWarnings()
    {
        for (std::string& warning : state.compiled->behaviour->warnings(viewOf(state, "warnings")))
            warnOnce(std::move(warning));
    }

    void warnOnce(std::string warning)
    {
        if (warned.insert(warning).second)
            warnings.push_back(std::move(warning));
    }

    void apply(const Edit& edit)
    {
        beginChange();
        applyEdit(scenario, catalogue.schemas(), edit, index);
        differsFromState = !isAction(edit);
        if (isAction(edit))
            carryOut(state, edit);
        else
            publish();
        losses.notice(state, warnings);
    }

    /// Applies the next event, and as many after it as can go with it. Returns how many in all.
    std::size_t applyNextEvents(bool& goesOneByOne)
    {
        const std::span<const Event> rest = std::span(*state.events).subspan(state.eventsDone);
        const std::size_t count = goesOneByOne ? 0 : batchableEvents(state, catalogue.schemas());
        if (count < 2) {
            apply(rest.front().edit);
            return 1;
        }
        beginChange();
        try {
            for (const Event& event : rest.first(count))
                applyEdit(scenario, catalogue.schemas(), event.edit, index);
            publish();
        } catch (const InputError&) {
            // They are tried again one by one, to find the event at fault.
            goesOneByOne = true;
            return 0;
        }
        losses.notice(state, warnings);
        return count;
    }

    void applyDueEvents()
    {
        bool goesOneByOne = false;
        while (const Event* event = state.dueEvent()) {
            try {
                state.eventsDone += applyNextEvents(goesOneByOne);
            } catch (const InputError& error) {
                throw InputError(fmt::format("The event at step {} cannot happen. {}", event->step,
                                             error.what()),
                                 fmt::format("event.{}", state.eventsDone));
            }
        }
    }

    /// What the ramps make of the next step.
    struct CompiledRamps {
        std::shared_ptr<const CompiledScenario> compiled; ///< Null if they change nothing.
        std::optional<InputError> failure;
    };

    /// Leaves `scenario` a step ahead of the state.
    CompiledRamps compileRamps()
    {
        beginChange();
        try {
            differsFromState = applyRamps(scenario, catalogue.schemas(), state.step + 1);
            return {differsFromState ? compile() : nullptr};
        } catch (const InputError& error) {
            return {.failure = error};
        }
    }

    void followRamps(const CompiledRamps& ramped)
    {
        if (ramped.failure)
            throw rampFailure(state, catalogue, *ramped.failure);
        if (!ramped.compiled)
            return;
        try {
            publish(WallChange::Driven, ramped.compiled);
        } catch (const InputError& error) {
            throw rampFailure(state, catalogue, error);
        }
        losses.notice(state, warnings);
    }

    bool step(const std::stop_token& stop)
    {
        if (stop.stop_requested())
            return false;
        // Routes can take seconds to build, and once agents have moved it is too late to stop.
        const CompiledRamps ramped = compileRamps();
        const auto unstoppable = ProgressObserver::muted();
        if (!stepper.step(state, workers, stop))
            return false;
        losses.notice(state, warnings);
        runPeriodicChecks();
        followRamps(ramped);
        return true;
    }

    /// These checks read many agents, and what they look for comes slowly, so they run seldom.
    void runPeriodicChecks()
    {
        if (state.step % 16 == 0)
            followFlock(state);
        if (state.step % 256 != 0)
            return;
        collectBehaviourWarnings();
        if (auto warning = warnedOfCoarseness ? std::nullopt : coarsenessWarning(state)) {
            warnings.push_back(std::move(*warning));
            warnedOfCoarseness = true;
        }
    }
};

Simulation::Simulation(Scenario scenario, const Catalogue& catalogue, int threads)
    : parts_(new Parts{catalogue, Workers(threads), std::move(scenario)})
{
    Parts& parts = *parts_;
    validate(parts.scenario, catalogue.schemas());
    checkPicturesToCome(parts.scenario, catalogue.schemas());
    auto events
        = std::make_shared<const std::vector<Event>>(std::exchange(parts.scenario.events, {}));
    applyRamps(parts.scenario, catalogue.schemas(), 0);
    parts.state = startState(std::make_shared<const Scenario>(parts.scenario), parts.behaviour(),
                             parts.warnings);
    parts.state.events = std::move(events);
    parts.runPeriodicChecks();
}

Simulation::Simulation(State state, const Catalogue& catalogue, int threads)
    : parts_(new Parts{catalogue, Workers(threads), *state.scenario, std::move(state)})
{
    fitCapacity(parts_->state); // A checkpoint may hold the smaller default of an earlier version.
    parts_->losses.watch(parts_->state);
}

Simulation::~Simulation() = default;

bool Simulation::advance(const std::stop_token& stop)
{
    parts_->applyDueEvents();
    return parts_->step(stop);
}

void Simulation::apply(const Edit& edit)
{
    parts_->applyDueEvents();
    parts_->apply(edit);
}

void Simulation::restore(State state)
{
    parts_->state = std::move(state);
    parts_->differsFromState = true;
    parts_->losses.watch(parts_->state);
}

void Simulation::fixLinkDistance(double distance)
{
    parts_->state.startLinkDistance = distance;
}

const State& Simulation::state() const
{
    return parts_->state;
}

Snapshot Simulation::snapshot() const
{
    return std::make_shared<const State>(parts_->state);
}

const Workers& Simulation::workers() const
{
    return parts_->workers;
}

std::vector<std::string> Simulation::takeWarnings()
{
    return std::exchange(parts_->warnings, {});
}

} // namespace volery
