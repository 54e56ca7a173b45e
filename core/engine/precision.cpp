#include "volery/engine/precision.h"

#include "volery/engine/bulk.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace volery {
namespace {

/// The shortest way that a moving group goes in one step at its starting speed, or infinity.
double shortestTravel(const State& state)
{
    double speed = std::numeric_limits<double>::infinity();
    for (int group = 0; group < state.compiled->parameters.groups; ++group) {
        if (state.compiled->startSpeed(group) > 0)
            speed = std::min<double>(speed, state.compiled->startSpeed(group));
    }
    return speed * state.scenario->dt;
}

/// How far the origin should move along one axis for a flock that lies there; usually nothing.
double shiftFor(const State& state, const Bulk& bulk)
{
    // Within this distance, rounding is at most a four-thousandth of a step's travel.
    const double near = std::max(4096 * shortestTravel(state), 2 * bulk.width);
    if (std::abs(bulk.middle) <= near)
        return 0;
    // A multiple of a power of two comes off nearby floats without rounding.
    const double grain = std::ldexp(1.0, std::ilogb(near) - 2);
    return std::round(bulk.middle / grain) * grain;
}

bool isAnyAmongSolids(const State& state)
{
    const Terrain& terrain = *state.compiled->terrain;
    for (int row = 0; !terrain.isBare() && row < state.agents.count; ++row) {
        if (terrain.isAmongSolids(state.agents.position[row]))
            return true;
    }
    return false;
}

} // namespace

void anticipateOrigin(State& state, const std::optional<Shape>& region)
{
    const Scenario& scenario = *state.scenario;
    if (scenario.world.edges != Edges::Open)
        return;

    const Group& group = *std::ranges::max_element(scenario.groups, {}, &Group::startCount);
    std::optional<Vec3> start;
    if (!region && !group.agents.empty()) {
        start = group.agents.front().position;
    } else if (region || group.region) {
        const Region place(region ? *region : *group.region, scenario.world);
        Draws draws(Dice(scenario.seed, state.step), 0, "origin");
        for (int tries = 0; tries < 1000 && !start; ++tries)
            start = place.sample([&] { return draws.uniform(); });
    }
    moveOrigin(state, Vec3::of([&](int axis) {
                   return shiftFor(state, {start.value_or(Vec3{})[axis], 0});
               }));
}

void followFlock(State& state)
{
    if (state.scenario->world.edges != Edges::Open)
        return;
    Vec3 shift;
    for (int axis = 0; axis < state.agents.dimensions; ++axis)
        shift[axis] = shiftFor(state, bulkOf(state.agents, axis));
    if (shift != Vec3{} && !isAnyAmongSolids(state))
        moveOrigin(state, state.origin + shift);
}

void moveOrigin(State& state, const Vec3& origin)
{
    if (origin == state.origin)
        return;
    const Vec3 shift = origin - state.origin;
    for (int row = 0; row < state.agents.count; ++row)
        state.agents.position.set(row, rounded(widened(state.agents.position[row]) - shift));
    state.origin = origin;
    state.compiled
        = compileScenario(*state.scenario, state.compiled->behaviour, origin, state.compiled.get());
}

std::optional<std::string> coarsenessWarning(const State& state)
{
    float farthest = 0;
    for (int axis = 0; axis < state.agents.dimensions; ++axis) {
        for (const float value :
             std::span(state.agents.position.axes[axis]).first(state.agents.count))
            farthest = std::max(farthest, std::abs(value));
    }
    const double spacing = std::nextafter(farthest, 2 * farthest) - farthest;
    const auto warning = [](double nearest, std::string_view measure, double distance) {
        return fmt::format("Positions are too coarse: the farthest agents' are rounded to the "
                           "nearest {:.3g}, and {} {:.3g}. Use a smaller world.",
                           nearest, measure, distance);
    };

    // A remainder is a float too, which holds 24 more bits of the position. Only moves use them.
    const double finest = hasShortSteps(*state.scenario) ? spacing * 0x1p-24 : spacing;
    if (const double travel = shortestTravel(state); finest / 2 > travel / 100)
        return warning(finest, "a step travels", travel);
    if (const double reach = state.compiled->neighbourRadius;
        reach > 0 && spacing / 2 > reach / 100)
        return warning(spacing, "agents perceive as far as", reach);
    return std::nullopt;
}

} // namespace volery
