#include "volery/engine/ramp_failure.h"

#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/changes.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/refusal.h"

#include <fmt/core.h>

namespace volery {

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

} // namespace volery
