#include "run_failure.h"

#include "volery/base/error.h"
#include "volery/behaviour/behaviour.h"
#include "volery/engine/compiled_scenario.h"

namespace volery {

Completion completionAfter(const std::exception& error, const State& state,
                           std::optional<std::int64_t> observedStep)
{
    // Events and ramps are applied whole or not at all.
    const auto* refusal = dynamic_cast<const InputError*>(&error);
    if (refusal && (refusal->path().starts_with("event.") || refusal->path().starts_with("ramp.")))
        return Completion::Unfinished;
    // Until the step is counted, agents that perceive others are only moved in a copy.
    const bool isUntouched = state.step == observedStep
                          && !state.compiled->behaviour->declaration().ignoresOthers
                          && !dynamic_cast<const std::bad_alloc*>(&error);
    return isUntouched ? Completion::Unfinished : Completion::MidStep;
}

} // namespace volery
