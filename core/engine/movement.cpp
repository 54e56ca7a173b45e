#include "volery/engine/movement.h"

#include "volery/base/error.h"
#include "volery/behaviour/compensated_sum.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/engine/wide_loops.h"
#include "volery/engine/workers.h"
#include "volery/geometry/walls/collision.h"
#include "volery/geometry/walls/wall_mask.h"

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

/// The same for short steps, which carry on what rounding leaves out of each position.
VOLERY_WIDE_LOOP void driftWithRemainders(std::span<const float> from, const float* velocity,
                                          float dt, float low, float high, float* to,
                                          float* remainders, std::uint8_t* leaves)
{
    for (std::size_t index = 0; index < from.size(); ++index) {
        const double exact = from[index] + (remainders[index] + double{velocity[index]} * dt);
        const auto place = static_cast<float>(exact);
        to[index] = place;
        remainders[index] = static_cast<float>(exact - place);
        leaves[index] |= place >= low && place < high ? 0 : 1;
    }
}

using Starts = std::array<std::array<float, Workers::chunkRows>, 3>;

VOLERY_WIDE_LOOP void flagNearWalls(const WallMask& mask, const Starts& from, const float* toX,
                                    const float* toY, std::span<std::uint8_t> flags)
{
    const WallMask::Grid grid = mask.grid();
    std::array<int, Workers::chunkRows> bottoms;
    std::array<int, Workers::chunkRows> tops;
    std::array<std::uint32_t, Workers::chunkRows> bits;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const WallMask::Window window
            = grid.windowBetween({from[0][index], from[1][index]}, {toX[index], toY[index]});
        bottoms[index] = window.bottom;
        tops[index] = window.top;
        bits[index] = window.bits;
    }
    for (std::size_t index = 0; index < flags.size(); ++index)
        flags[index] |= static_cast<std::uint8_t>(
            mask.mayHinder({bottoms[index], tops[index], bits[index]}));
}

/// Flags those whose way may meet a wall, an obstacle or an exit.
void flagHindered(const Terrain& terrain, const Starts& from, const float* toX, const float* toY,
                  std::span<std::uint8_t> flags)
{
    const Layout& layout = terrain.layout();
    if (!layout.walls.empty())
        flagNearWalls(terrain.wallMask(), from, toX, toY, flags);
    if (layout.obstacles.empty() && layout.exits.empty())
        return;
    const BoxIndex& obstacles = terrain.solids().obstacles().index();
    const ShapeSet& exits = terrain.exits();
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const Box reach = reachOf({from[0][index], from[1][index]}, {toX[index], toY[index]});
        if (flags[index] == 0 && (obstacles.any(reach) || exits.mayOverlap(reach)))
            flags[index] = 1;
    }
}

/// Zero on an axis whose value has been set afresh since, and is too small to have left it.
Vec3f remainderOf(const Vec3f& value, const Vec3f& remainder)
{
    return Vec3f::of([&](int axis) { return validRemainder(value[axis], remainder[axis]); });
}

/// Moves an agent with its remainders, so that one which touches a wall at every step still gathers
/// its small changes of position, velocity and heading along that wall.
Travel moveWithRemainders(const State& state, const Vec3f& from, const Vec3f& fromRemainder,
                          Agents& next, Remainders& remainders, int row)
{
    // A behaviour keeps the remainder of the heading or of the velocity, whichever it steers.
    const Vec3f velocity = next.velocity[row];
    const Vec3f unturned = remainderOf(next.heading[row], remainders.heading[row]);
    const bool steersHeading = unturned != Vec3f{};
    const Vec3 heading = widened(next.heading[row]) + widened(unturned);
    const Vec3f given = steersHeading
                          ? rounded(unit(heading) * length(widened(velocity)) - widened(velocity))
                          : remainderOf(velocity, remainders.velocity[row]);

    const Travel travel
        = state.compiled->terrain->move(from, velocity, static_cast<float>(state.scenario->dt),
                                        state.agents.group[row], {{fromRemainder, given}});
    remainders.position.set(row, travel.remainder.position);
    if (travel.velocity == velocity && travel.remainder.velocity == given)
        return travel;

    next.velocity.set(row, travel.velocity);
    remainders.velocity.set(row, steersHeading ? Vec3f{} : travel.remainder.velocity);
    if (travel.velocity != Vec3f{}) {
        const Vec3 turned = unit(widened(travel.velocity) + widened(travel.remainder.velocity));
        next.heading.set(row, rounded(turned));
        remainders.heading.set(row, steersHeading ? rounded(turned - widened(next.heading[row]))
                                                  : Vec3f{});
    }
    return travel;
}

void moveExactly(const State& state, const Vec3f& from, const Vec3f& fromRemainder, Agents& next,
                 int row, std::vector<Casualty>& casualties)
{
    const CompiledScenario& compiled = *state.compiled;
    const Vec3f velocity = next.velocity[row];
    if (!std::isfinite(dot(widened(velocity), widened(velocity))))
        throw RunError(fmt::format(
            "The behaviour \"{}\" gave agent {} a velocity that is not a finite number at step {}.",
            state.scenario->behaviour, state.agents.id[row], state.step));

    const Travel travel
        = next.remainders
            ? moveWithRemainders(state, from, fromRemainder, next, *next.remainders, row)
            : compiled.terrain->move(from, velocity, static_cast<float>(state.scenario->dt),
                                     state.agents.group[row]);
    next.position.set(row, travel.position);
    if (travel.velocity != next.velocity[row]) {
        next.velocity.set(row, travel.velocity);
        if (travel.velocity != Vec3f{})
            next.heading.set(row, rounded(unit(widened(travel.velocity))));
    }
    if (travel.fate == Travel::Fate::Exited)
        casualties.push_back({row, compiled.exits[travel.exit]});
    else if (travel.fate == Travel::Fate::Removed)
        casualties.push_back({row, std::nullopt});
}

} // namespace

void moveAgents(const State& state, Agents& next, int begin, int end,
                std::vector<Casualty>& casualties)
{
    // Only those that would leave the world, or that pass near something, need a closer look.
    constexpr float farthest = std::numeric_limits<float>::max();
    const World& world = state.scenario->world;
    const auto dt = static_cast<float>(state.scenario->dt);
    const int count = end - begin;
    std::array<std::uint8_t, Workers::chunkRows> flags{};
    thread_local Starts from;
    thread_local Starts fromRemainders;
    for (int axis = 0; axis < next.dimensions; ++axis) {
        const float low = world.edges == Edges::Open ? -farthest : 0;
        const float high = world.edges == Edges::Open ? farthest : world.span()[axis];
        std::copy_n(&state.agents.position.axes[axis][begin], count, from[axis].begin());
        const std::span<const float> starts = std::span(from[axis]).first(count);
        const float* const velocity = &next.velocity.axes[axis][begin];
        float* const to = &next.position.axes[axis][begin];
        if (next.remainders) {
            float* const remainders = &next.remainders->position.axes[axis][begin];
            std::copy_n(remainders, count, fromRemainders[axis].begin());
            driftWithRemainders(starts, velocity, dt, low, high, to, remainders, flags.data());
        } else {
            drift(starts, velocity, dt, low, high, to, flags.data());
        }
    }
    flagHindered(*state.compiled->terrain, from, &next.position.axes[0][begin],
                 &next.position.axes[1][begin], std::span(flags).first(count));
    for (int index = 0; index < count; ++index) {
        const void* found = std::memchr(&flags[index], 1, count - index);
        if (found == nullptr)
            break;
        index = static_cast<int>(static_cast<const std::uint8_t*>(found) - flags.data());
        const auto vectorIn = [&](const Starts& axes) {
            return Vec3f{axes[0][index], axes[1][index], next.dimensions == 3 ? axes[2][index] : 0};
        };
        moveExactly(state, vectorIn(from), next.remainders ? vectorIn(fromRemainders) : Vec3f{},
                    next, begin + index, casualties);
    }
}

} // namespace volery
