#include "volery/engine/placement.h"

#include "volery/base/error.h"
#include "volery/base/memory.h"
#include "volery/base/progress.h"
#include "volery/engine/precision.h"
#include "volery/geometry/angle.h"
#include "volery/geometry/walls/eviction.h"

#include <fmt/core.h>

#include <limits>

namespace volery {
namespace {

Vec3 startHeading(const State& state, int group, Draws& draws)
{
    const std::optional<double>& heading = state.scenario->groups[group].heading;
    return heading ? lifted(direction(*heading)) : randomDirection(state.agents.dimensions, draws);
}

Draws drawsForNextAgent(const State& state)
{
    return {Dice(state.scenario->seed, state.step), static_cast<AgentId>(state.nextId),
            "placement"};
}

Vec3f nearestFree(Evictor& evictor, const Vec3f& position, int group)
{
    if (const auto free = evictor.nearestFree(position, group))
        return *free;
    throw InputError("The walls and obstacles leave the agents no free space.", "wall");
}

} // namespace

Vec3 randomDirection(int dimensions, Draws& draws)
{
    const Vec2 round = direction(360 * draws.uniform());
    const double z = dimensions == 3 ? 2 * draws.uniform() - 1 : 0;
    return lifted(round * std::sqrt(1 - z * z), z);
}

void addAgent(State& state, const Newcomer& newcomer)
{
    if (state.nextId > std::numeric_limits<AgentId>::max())
        throw RunError(fmt::format("The run has used all of its {} agent ids.", state.nextId));

    Agents& agents = state.agents;
    const int row = agents.count;
    agents.resize(row + 1);
    agents.position.set(row, newcomer.position);
    agents.velocity.set(row, newcomer.velocity);
    agents.heading.set(row, newcomer.heading);
    agents.id[row] = static_cast<AgentId>(state.nextId++);
    agents.group[row] = newcomer.group;
    agents.birthTime[row] = state.time;
    agents.lifetime[row] = newcomer.lifetime;
    for (std::vector<float>& column : agents.own)
        column[row] = 0;
}

void welcomeAgents(State& state, int firstRow)
{
    if (firstRow < state.agents.count)
        state.compiled->behaviour->welcome(viewOf(state, "welcome"),
                                           {firstRow, state.agents.count, state.agents.own});
}

std::optional<Newcomer> newcomerIn(const State& state, int group, const Region& region,
                                   const Vacancies& vacancies, Draws& draws, int tries)
{
    const Vec3 heading = startHeading(state, group, draws);
    const Vec3 velocity = heading * state.compiled->startSpeed(group);
    const std::function<double()> uniform = [&draws] { return draws.uniform(); };
    for (; tries > 0; --tries) {
        const std::optional<Vec3> point = region.sample(uniform);
        if (!point)
            continue;
        const Vec3f position = rounded(*point - state.origin);
        if (vacancies.has(position) && state.compiled->terrain->isFree(position, group))
            return Newcomer{group, position, rounded(velocity), rounded(heading)};
    }
    return std::nullopt;
}

std::optional<Newcomer> childOf(const State& state, int parentRow, double spread, Draws& draws)
{
    const Agents& agents = state.agents;
    const Vec3 ahead = widened(agents.heading[parentRow]);
    const Vec2 turn = direction(spread * (2 * draws.uniform() - 1));
    const Vec3 side = agents.dimensions == 2 ? lifted(perpendicular(flat(ahead)))
                                             : unit(cross(ahead, randomDirection(3, draws)));
    const Vec3 heading = unit(ahead * turn.x() + side * turn.y());
    const double speed = length(widened(agents.velocity[parentRow]));
    Newcomer child{agents.group[parentRow], agents.position[parentRow], rounded(heading * speed),
                   rounded(heading)};

    const FieldGrid* grid = state.compiled->exclusiveGrid();
    const double steepest = std::max(std::abs(heading.x()), std::abs(heading.y()));
    if (grid == nullptr || steepest == 0)
        return child;
    const Vec3f way = rounded(lifted(flat(heading) / steepest));
    const Travel travel
        = state.compiled->terrain->move(child.position, way, grid->cellSize(), child.group);
    child.position = travel.position;
    return travel.fate == Travel::Fate::Alive ? std::optional(child) : std::nullopt;
}

void scatterAgents(State& state, int group, std::int64_t count, const std::optional<Shape>& region)
{
    constexpr int tries = 1'000'000;
    const Scenario& scenario = *state.scenario;
    const Group& members = scenario.groups[group];
    const std::optional<Shape>& shape = region ? region : members.region;
    const Region where = shape ? Region(*shape, scenario.world) : Region(scenario.world);
    requireMemoryFor(state, count, fmt::format("group.{}.count", members.name));

    // Grown once, since growing by doubling could take twice the memory that was checked.
    const int firstRow = state.agents.count;
    state.agents.resize(firstRow + static_cast<int>(count));
    state.agents.resize(firstRow);

    Vacancies vacancies;
    vacancies.survey(state);
    for (const std::int64_t total = count; count > 0; --count) {
        reportProgress("Placing agents", total - count, total);
        Draws draws = drawsForNextAgent(state);
        const auto newcomer = newcomerIn(state, group, where, vacancies, draws, tries);
        if (!newcomer && vacancies.areLimited() && state.agents.count > 0)
            throw InputError(
                fmt::format(
                    "Each cell holds one agent, and the start region of group \"{}\" has no "
                    "free cells for the last {} of its agents.",
                    members.name, count),
                fmt::format("group.{}.count", members.name));
        if (!newcomer)
            throw InputError(
                fmt::format("The start region of group \"{}\" has no free space: it is "
                            "covered by walls or obstacles, or outside the world.",
                            members.name),
                fmt::format("group.{}.region", members.name));
        vacancies.take(newcomer->position);
        addAgent(state, *newcomer);
    }
    welcomeAgents(state, firstRow);
}

int placeGroup(State& state, int group, const std::optional<Shape>& region)
{
    const Group& members = state.scenario->groups[group];
    if (region || members.agents.empty()) {
        scatterAgents(state, group, members.startCount(), region);
        return 0;
    }

    const int firstRow = state.agents.count;
    Evictor evictor(state.compiled->terrain->solids());
    int moved = 0;
    for (const GivenAgent& given : members.agents) {
        Draws draws = drawsForNextAgent(state);
        const Vec3f velocity = rounded(given.velocity);
        const Vec3 heading
            = velocity == Vec3f{} ? startHeading(state, group, draws) : unit(widened(velocity));
        const Vec3f wanted = rounded(given.position - state.origin);
        const Vec3f position = nearestFree(evictor, wanted, group);
        moved += position != wanted && state.compiled->terrain->isNear(wanted, 0) ? 1 : 0;
        addAgent(state, {group, position, velocity, rounded(heading)});
    }
    welcomeAgents(state, firstRow);
    return moved;
}

void requireMemoryFor(const State& state, std::int64_t count, const std::string& path)
{
    // Every column has a spare copy; the sort and its cells take four more numbers.
    double bytes = 4 * sizeof(int);
    Agents::forEachColumn([&](const auto& column) { bytes += 2 * sizeof(column[0]); },
                          state.agents);
    if (hasShortSteps(*state.scenario) && !state.agents.remainders) // the first step adds them
        bytes += 2 * sizeof(float)
               * static_cast<double>(3L * state.agents.dimensions + std::ssize(state.agents.own));
    requireMemory(bytes * static_cast<double>(count), fmt::format("{} agents", count), path);
}

} // namespace volery
