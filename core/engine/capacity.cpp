#include "volery/engine/capacity.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/scenario/ranges.h"

namespace volery {

bool breedsUntilFull(const CompiledScenario& compiled)
{
    const std::optional<Parameter>& flag = compiled.behaviour->declaration().fillsCapacity;
    for (int group = 0; flag && group < compiled.parameters.groups; ++group) {
        if (compiled.parameters.value(*flag, group) != 0)
            return true;
    }
    return false;
}

std::int64_t startPopulation(const Scenario& scenario)
{
    std::int64_t total = 0;
    for (const Group& group : scenario.groups)
        total += group.startCount();
    return total;
}

void fitCapacity(State& state)
{
    constexpr std::int64_t usual = 1'000'000;
    constexpr std::int64_t whenFilled = 10'000;
    if (state.scenario->capacity) {
        state.capacity = *state.scenario->capacity;
        return;
    }
    const bool isFilled = breedsUntilFull(*state.compiled);
    const std::int64_t roomy
        = std::clamp(4 * startPopulation(*state.scenario), isFilled ? whenFilled : usual,
                     static_cast<std::int64_t>(limits::agents));
    state.capacity = std::max(state.capacity, roomy);
}

} // namespace volery
