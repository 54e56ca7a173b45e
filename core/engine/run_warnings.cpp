#include "volery/engine/run_warnings.h"

#include "volery/engine/capacity.h"

#include <fmt/core.h>

#include <utility>

namespace volery {
namespace {

std::string droppingWarning(const State& state)
{
    if (state.agents.count < state.capacity)
        return "A birth was dropped, because walls or other agents left it no free place. "
               "dropped_births counts such births.";
    return fmt::format("A birth was dropped, because the population has reached world.capacity, "
                       "which is {}. dropped_births counts such births.",
                       state.capacity);
}

} // namespace

void RunWarnings::watch(const State& state)
{
    droppedBirths_ = state.droppedBirths;
    crushed_ = state.crushed;
}

void RunWarnings::notice(const State& state, std::vector<std::string>& texts)
{
    // A behaviour that breeds until the world is full is meant to drop births, so there is no
    // warning if the scenario has chosen the capacity.
    const auto isMeant
        = [&] { return state.scenario->capacity && breedsUntilFull(*state.compiled); };
    if (state.droppedBirths > droppedBirths_ && !isMeant() && !std::exchange(toldOfDropping_, true))
        texts.push_back(droppingWarning(state));
    if (state.crushed > crushed_ && !std::exchange(toldOfCrushing_, true))
        texts.emplace_back("A wall or obstacle has left an agent no room. Such agents are removed, "
                           "and counted in deaths.");
    watch(state);
}

} // namespace volery
