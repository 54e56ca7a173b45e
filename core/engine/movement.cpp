#include "volery/engine/movement.h"

#include "volery/engine/setup.h"
#include "volery/engine/wide_loops.h"
#include "volery/engine/workers.h"
#include "volery/scenario/error.h"

#include <fmt/core.h>

#include <cstring>
#include <limits>

namespace volery {
namespace {

/// Moves along one axis, and flags those that leave [low, high).
VOLERY_WIDE_LOOP void drift(std::span<const float> from, const float* velocity, float dt, float low,
                            float high, float* to, std::uint8_t* leaves)
{
    for (std::size_t index = 0; index < from.size(); ++index) {
        const float place = from[index] + velocity[index] * dt;
        to[index] = place;
        leaves[index] |= place >= low && place < high ? 0 : 1;
    }
}

void sweep(const State& state, const Vec3f& from, Agents& next, int row,
           std::vector<Casualty>& casualties)
{
    const Setup& setup = *state.setup;
    const Vec3f velocity = next.velocity[row];
    if (!std::isfinite(dot(widened(velocity), widened(velocity))))
        throw RunError(fmt::format(
            "The behaviour \"{}\" gave agent {} a velocity that is not a finite number at step {}.",
            state.scenario->behaviour, state.agents.id[row], state.step));

    const Travel travel = setup.terrain->move(
        from, velocity, static_cast<float>(state.scenario->dt), state.agents.group[row]);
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
            sweep(state, state.agents.position[row], next, row, casualties);
        return;
    }

    // With nothing to run into, only those that would leave the world need a closer look.
    constexpr float farthest = std::numeric_limits<float>::max();
    const World& world = state.scenario->world;
    const auto dt = static_cast<float>(state.scenario->dt);
    const int count = end - begin;
    std::array<std::uint8_t, Workers::chunkRows> leaves{};
    thread_local std::array<std::array<float, Workers::chunkRows>, 3> from;
    for (int axis = 0; axis < next.dimensions; ++axis) {
        const float low = world.edges == Edges::Open ? -farthest : 0;
        const float high = world.edges == Edges::Open ? farthest : world.span()[axis];
        std::copy_n(&state.agents.position.axes[axis][begin], count, from[axis].begin());
        drift(std::span(from[axis]).first(count), &next.velocity.axes[axis][begin], dt, low, high,
              &next.position.axes[axis][begin], leaves.data());
    }
    for (int index = 0; index < count; ++index) {
        const void* found = std::memchr(&leaves[index], 1, count - index);
        if (found == nullptr)
            break;
        index = static_cast<int>(static_cast<const std::uint8_t*>(found) - leaves.data());
        const Vec3f start{from[0][index], from[1][index],
                          next.dimensions == 3 ? from[2][index] : 0};
        sweep(state, start, next, begin + index, casualties);
    }
}

} // namespace volery
