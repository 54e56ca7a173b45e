#include "volery/engine/movement.h"

#include "volery/engine/setup.h"
#include "volery/engine/workers.h"
#include "volery/scenario/error.h"

#include <fmt/core.h>

#include <cstring>
#include <limits>

namespace volery {
namespace {

void sweep(const State& state, Agents& next, int row, std::vector<Casualty>& casualties)
{
    const Setup& setup = *state.setup;
    const Vec3f velocity = next.velocity[row];
    if (!std::isfinite(dot(widened(velocity), widened(velocity))))
        throw RunError(fmt::format(
            "The behaviour \"{}\" gave agent {} a velocity that is not a finite number at step {}.",
            state.scenario->behaviour, state.agents.id[row], state.step));

    const Travel travel
        = setup.terrain->move(state.agents.position[row], velocity,
                              static_cast<float>(state.scenario->dt), state.agents.group[row]);
    next.position.set(row, travel.position);
    if (travel.velocity != velocity) {
        next.velocity.set(row, travel.velocity);
        if (travel.velocity != Vec3f{})
            next.heading.set(row, rounded(unit(widened(travel.velocity))));
    }
    if (travel.fate == Travel::Fate::Exited)
        casualties.push_back({row, setup.exits[travel.exit]});
    else if (travel.fate == Travel::Fate::Removed)
        casualties.push_back({row, std::nullopt});
}

} // namespace

void moveAgents(const State& state, Agents& next, int begin, int end,
                std::vector<Casualty>& casualties)
{
    if (!state.setup->terrain->isBare()) {
        for (int row = begin; row < end; ++row)
            sweep(state, next, row, casualties);
        return;
    }

    // With nothing to run into, only those that would leave the world need a closer look.
    constexpr float farthest = std::numeric_limits<float>::max();
    const World& world = state.scenario->world;
    const auto dt = static_cast<float>(state.scenario->dt);
    const int count = end - begin;
    std::array<std::uint8_t, Workers::chunkRows> leaves{};
    for (int axis = 0; axis < next.dimensions; ++axis) {
        const float low = world.edges == Edges::Open ? -farthest : 0;
        const float high = world.edges == Edges::Open ? farthest : world.span()[axis];
        const float* const from = &state.agents.position.axes[axis][begin];
        const float* const velocity = &next.velocity.axes[axis][begin];
        float* const to = &next.position.axes[axis][begin];
        for (int index = 0; index < count; ++index) {
            to[index] = from[index] + velocity[index] * dt;
            leaves[index] |= to[index] >= low && to[index] < high ? 0 : 1;
        }
    }
    for (int index = 0; index < count; ++index) {
        const void* found = std::memchr(&leaves[index], 1, count - index);
        if (found == nullptr)
            break;
        index = static_cast<int>(static_cast<const std::uint8_t*>(found) - leaves.data());
        sweep(state, next, begin + index, casualties);
    }
}

} // namespace volery
