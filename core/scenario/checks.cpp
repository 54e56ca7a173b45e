#include "volery/scenario/checks.h"

#include "volery/base/progress.h"
#include "volery/geometry/shapes/outline.h"
#include "volery/scenario/item_index.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/ranges.h"

#include <fmt/core.h>

namespace volery {
namespace {

void checkShape(const Shape& shape, bool mayBeBall)
{
    const auto* circle = std::get_if<Circle>(&shape);
    if (circle && circle->z && !mayBeBall)
        throw Refusal("must be two numbers: only a start region in a 3D world can be a ball.",
                      "centre");
    if (const auto reason = fault(shape))
        throw Refusal(reason->ends_with('.') ? *reason : *reason + '.');
}

void checkFlat(const Vec3& vector, const World& world)
{
    if (world.dimensions() == 2 && vector.z() != 0)
        throw Refusal(fmt::format("has z = {}, but the world is 2D.", vector.z()));
}

void checkGivenAgent(const GivenAgent& agent, const World& world)
{
    checkFlat(agent.position, world);
    checkFlat(agent.velocity, world);
    for (int axis = 0; world.edges != Edges::Open && axis < world.dimensions(); ++axis) {
        if (agent.position[axis] < 0 || agent.position[axis] > world.size[axis])
            throw Refusal(fmt::format("lies outside the world: {} must be from 0 to {}, not {}.",
                                      "xyz"[axis], world.size[axis], agent.position[axis]));
    }
}

void checkPopulation(const Scenario& scenario)
{
    std::int64_t total = 0;
    for (const Group& group : scenario.groups) {
        total += group.startCount();
        if (static_cast<double>(total) > limits::agents)
            throw Refusal(
                fmt::format("brings the groups to {} agents, above the limit of {} million.", total,
                            limits::agents / 1e6),
                pathOf(group) + ".count");
    }
    if (scenario.capacity && *scenario.capacity < total)
        throw Refusal(fmt::format("must be at least the groups' total of {} agents, not {}.", total,
                                  *scenario.capacity),
                      "world.capacity");
}

void checkOrder(const Scenario& scenario, const Group* group, const BehaviourSchema& schema,
                const ParameterSchema& lower)
{
    const auto upper = std::ranges::find(schema.parameters, lower.notAbove, &ParameterSchema::key);
    if (upper == schema.parameters.end())
        return;
    const double low = parameterValue(scenario, group, schema.name, lower);
    const double high = parameterValue(scenario, group, schema.name, *upper);
    if (!(low > high)) // either may be unset
        return;
    const ParameterValues& own = group ? group->parameters : scenario.parameters;
    const std::string& written
        = findParameter(own, schema.name, lower.key) ? lower.key : upper->key;
    throw Refusal(
        fmt::format("{} ({}) may not be above {} ({}).", lower.key, low, upper->key, high),
        joinedPath(group ? pathOf(*group) : "",
                   fmt::format("parameters.{}.{}", schema.name, written)));
}

template <typename T>
void checkIdsAndNames(const std::vector<T>& list)
{
    std::map<std::string, const T*> byName;
    const T* previous = nullptr;
    for (const T& item : list) {
        if (item.id < 0 || item.id > limits::itemId.max)
            throw Refusal(fmt::format("must be from 0 to {}, not {}.", limits::itemId.max, item.id),
                          pathOf(item) + ".id");
        if (previous && item.id <= previous->id)
            throw Refusal(fmt::format("another {} has the id {}.", nameOf(kindOf<T>), previous->id),
                          pathOf(item) + ".id");
        previous = &item;
        if constexpr (Named<T>) {
            if (item.name.empty())
                continue;
            const auto [first, isNew] = byName.emplace(folded(item.name), &item);
            if (!isNew)
                throw Refusal(fmt::format("another {} is called \"{}\". Names must differ in more "
                                          "than letter case or spelling.",
                                          nameOf(kindOf<T>), first->second->name),
                              pathOf(item) + ".name");
        }
    }
}

template <typename T>
void checkHasName(const T& item)
{
    if (item.name.empty())
        throw Refusal("may not be empty, since metrics are named by it.", pathOf(item) + ".name");
}

void checkOneRampForEachValue(const std::vector<Ramp>& ramps)
{
    std::map<std::string_view, ItemId> byPath;
    for (const Ramp& ramp : ramps) {
        if (const auto [first, isNew] = byPath.emplace(ramp.path, ramp.id); !isNew)
            throw Refusal(fmt::format("ramp.{} already drives {}.", first->second, ramp.path),
                          pathOf(ramp) + ".parameter");
    }
}

void checkOneItem(const Group& group, const Scenario& scenario)
{
    checkHasName(group);
    within(pathOf(group), [&] {
        checkRegion(group.region, scenario.world);
        std::size_t index = 0;
        try {
            for (; index < group.agents.size(); ++index)
                checkGivenAgent(group.agents[index], scenario.world);
        } catch (const Refusal& refusal) {
            throw refusal.under(fmt::format("agents.{}", index));
        }
    });
}

void checkOneItem(const Wall& wall, const Scenario& /*scenario*/)
{
    within(pathOf(wall), [&] { checkShape(wall.shape, false); });
}

void checkOneItem(const Marker& marker, const Scenario& scenario)
{
    within(pathOf(marker) + ".position", [&] { checkFlat(marker.position, scenario.world); });
}

void checkOneItem(const Zone& zone, const Scenario& /*scenario*/)
{
    checkHasName(zone);
    within(pathOf(zone), [&] {
        if (zone.kind != ZoneKind::Source && (zone.group || zone.rate != 0))
            throw Refusal("only a zone with kind = \"source\" has one.",
                          zone.group ? "group" : "rate");
        checkShape(zone.shape, false);
    });
}

void checkOneItem(const Ramp& /*ramp*/, const Scenario& /*scenario*/)
{
    // Its keys have checked its path and points, and `checkList` compares it with the others.
}

} // namespace

void checkSettings(const Scenario& scenario, const Schemas& schemas)
{
    for (const Model& model : scenario.models) {
        if (std::ranges::count(scenario.models, model->name, &BehaviourSchema::name) > 1)
            throw Refusal(fmt::format("two models are called \"{}\".", model->name), "model");
    }
    const BehaviourSchema* schema = findSchema(scenario, schemas, scenario.behaviour);
    if (!schema)
        throw Refusal(fmt::format("\"{}\" is not installed.", scenario.behaviour), "behaviour");
    const int dimensions = scenario.world.dimensions();
    if (std::ranges::count(schema->dimensions, dimensions) == 0)
        throw Refusal(fmt::format("\"{}\" does not run in {}D, and world.size has {} numbers.",
                                  schema->name, dimensions, dimensions),
                      "behaviour");
    if (scenario.groups.empty())
        throw Refusal("a scenario needs at least one group.", "group");
    checkPopulation(scenario);
}

void checkParameters(const Scenario& scenario, const Group* group, const Schemas& schemas)
{
    for (const BehaviourSchema& schema : behavioursFor(scenario, schemas)) {
        for (const ParameterSchema& parameter : schema.parameters) {
            if (!parameter.notAbove.empty())
                checkOrder(scenario, group, schema, parameter);
        }
    }
}

void checkAgainstWorld(const Scenario& scenario)
{
    for (const Group& group : scenario.groups)
        checkOneItem(group, scenario);
    for (const Marker& marker : scenario.markers)
        checkOneItem(marker, scenario);
}

void checkItem(const Scenario& scenario, const ItemReference& item)
{
    withList(scenario, item.kind,
             [&](const auto& list) { checkOneItem(itemWithId(list, item.id), scenario); });
}

void checkList(const Scenario& scenario, ItemKind kind)
{
    withList(scenario, kind, [](const auto& list) { checkIdsAndNames(list); });
    if (kind == ItemKind::Ramp)
        checkOneRampForEachValue(scenario.ramps);
}

void checkName(const Scenario& scenario, const ItemReference& item, ItemIndex& index)
{
    if (index.hasNamesake(scenario, item))
        checkList(scenario, item.kind);
}

std::size_t vertexCount(const Shape& shape)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return line->points.size();
    const auto* polygon = std::get_if<Polygon>(&shape);
    if (!polygon)
        return 4;
    std::size_t count = polygon->points.size();
    for (const auto& hole : polygon->holes)
        count += hole.size();
    return count;
}

void checkWallVertices(const Scenario& scenario, ItemIndex& index)
{
    if (index.wallVertices(scenario) > limits::wallVertices)
        checkWallVertices(scenario);
}

void checkWallVertices(const Scenario& scenario)
{
    std::size_t total = 0;
    for (const Wall& wall : scenario.walls) {
        total += vertexCount(wall.shape);
        if (total > limits::wallVertices)
            throw Refusal(fmt::format("brings the walls to {} vertices, above the limit of {}.",
                                      total, limits::wallVertices),
                          pathOf(wall));
    }
}

void checkRegion(const std::optional<Shape>& region, const World& world)
{
    if (region)
        within("region", [&] { checkShape(*region, world.dimensions() == 3); });
}

void checkSetUp(const Scenario& scenario, const Schemas& schemas)
{
    checkSettings(scenario, schemas);
    checkWallVertices(scenario);
    for (const ItemKind kind : itemKinds) {
        checkList(scenario, kind);
        withList(scenario, kind, [&](const auto& list) {
            for (std::size_t done = 0; done < list.size(); ++done) {
                reportProgress("Checking items", done, list.size());
                checkOneItem(list[done], scenario);
            }
        });
    }
    checkParameters(scenario, nullptr, schemas);
    for (const Group& group : scenario.groups)
        checkParameters(scenario, &group, schemas);
}

} // namespace volery
