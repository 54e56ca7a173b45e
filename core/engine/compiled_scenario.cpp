#include "volery/engine/compiled_scenario.h"

#include "volery/base/error.h"
#include "volery/engine/fields.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/item_index.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/place.h"

#include <algorithm>
#include <set>

namespace volery {
namespace {

ParameterTable parameterTable(const Scenario& scenario, const BehaviourSchema& schema)
{
    ParameterTable table{.groups = static_cast<int>(scenario.groups.size())};
    for (const ParameterSchema& parameter : schema.parameters) {
        for (const Group& group : scenario.groups)
            table.values.push_back(
                static_cast<float>(parameterValue(scenario, &group, schema.name, parameter)));
        const auto row = std::span(table.values).last(table.groups);
        const auto isLikeFirst = [&](float value) {
            return value == row.front() || (std::isnan(value) && std::isnan(row.front()));
        };
        table.shared.push_back(std::ranges::all_of(row, isLikeFirst) ? 1 : 0);
    }
    return table;
}

std::set<ItemReference> rampedItems(const Scenario& scenario)
{
    std::set<ItemReference> ramped;
    ItemIndex index;
    for (const Ramp& ramp : scenario.ramps) {
        if (const std::optional<ItemReference> item = itemInPath(scenario, ramp.path, &index))
            ramped.insert(*item);
    }
    return ramped;
}

Layout layoutOf(const Scenario& scenario, const Vec3& origin)
{
    const std::set<ItemReference> ramped = rampedItems(scenario);
    Layout layout{
        .world = scenario.world, .contact = scenario.wallSettings.contact, .origin = origin};
    if (scenario.wallSettings.enabled) {
        layout.walls.reserve(scenario.walls.size());
        for (const Wall& wall : scenario.walls) {
            if (ramped.contains({ItemKind::Wall, wall.id}))
                layout.rampedWalls.push_back(static_cast<int>(layout.walls.size()));
            layout.walls.push_back(wall.shape);
        }
    }
    for (const Marker& marker : scenario.markers) {
        if (marker.kind != MarkerKind::Obstacle)
            continue;
        if (ramped.contains({ItemKind::Marker, marker.id}))
            layout.rampedObstacles.push_back(static_cast<int>(layout.obstacles.size()));
        layout.obstacles.push_back({marker.position, marker.radius});
        if (marker.group)
            layout.obstacles.back().group = groupIndex(scenario, *marker.group);
    }
    for (const Zone& zone : scenario.zones) {
        if (zone.kind == ZoneKind::Exit)
            layout.exits.push_back(zone.shape);
    }
    return layout;
}

PlacedMarker placed(const Marker& marker, const Scenario& scenario, const Vec3& origin)
{
    Vec3 position = marker.position - origin;
    if (scenario.world.edges == Edges::Wrap) {
        const Vec3 middle = widened(scenario.world.span()) / 2;
        position = middle + scenario.world.offset(middle, position);
    }
    return {marker.kind, rounded(position), static_cast<float>(marker.radius),
            static_cast<float>(marker.strength),
            marker.group ? groupIndex(scenario, *marker.group) : -1};
}

std::vector<int> fieldIndices(const Declaration& declaration, int groups)
{
    std::vector<int> indices;
    int first = 0;
    for (const FieldSchema& field : declaration.fields) {
        for (int group = 0; group < groups; ++group)
            indices.push_back(field.perGroup ? first + group : first);
        first = indices.back() + 1;
    }
    return indices;
}

/// Null unless the parameter is a picture, and is set.
const std::string* pictureFile(const Scenario& scenario, const ParameterSchema& parameter)
{
    const Value* value = parameter.type == ParameterType::Picture
                           ? findParameter(scenario.parameters, scenario.behaviour, parameter.key)
                           : nullptr;
    return value != nullptr ? &std::get<std::string>(value->data) : nullptr;
}

std::shared_ptr<const Picture> pictureFor(const Scenario& scenario,
                                          const ParameterSchema& parameter,
                                          const CompiledScenario* previous)
{
    const std::string* file = pictureFile(scenario, parameter);
    if (file == nullptr)
        return nullptr;
    for (std::size_t index = 0; previous != nullptr && index < previous->pictures.size(); ++index) {
        if (const auto& picture = previous->pictures[index]; picture && picture->file == *file)
            return picture;
    }
    try {
        return std::make_shared<const Picture>(loadPicture(*file));
    } catch (const InputError& error) {
        throw InputError(error.what(), "parameters." + scenario.behaviour + '.' + parameter.key);
    }
}

/// The part of a view that does not change from step to step.
View viewOf(const Scenario& scenario, const CompiledScenario& compiled)
{
    const Layout& layout = compiled.terrain->layout();
    return {.world = scenario.world,
            .origin = layout.origin,
            .dt = static_cast<float>(scenario.dt),
            .parameters = &compiled.parameters,
            .markers = compiled.markers,
            .terrain = compiled.terrain,
            .hasWalls = !layout.walls.empty() || scenario.world.edges == Edges::Reflect,
            .wallsBlockSight = !layout.walls.empty() && scenario.wallSettings.blockSight,
            .pictures = compiled.pictures,
            .preparation = compiled.prepared.get(),
            .grids = compiled.grids,
            .fieldIndices = compiled.fieldIndices};
}

Axes<const float> axesOf(const VectorColumn& column, int dimensions)
{
    return {{column.axes[0].data(), column.axes[1].data(),
             dimensions == 3 ? column.axes[2].data() : nullptr}};
}

} // namespace

std::shared_ptr<const CompiledScenario>
compileScenario(const Scenario& scenario, const std::shared_ptr<const Behaviour>& behaviour,
                const Vec3& origin, const CompiledScenario* previous)
{
    const Declaration& declaration = behaviour->declaration();
    const BehaviourSchema& schema = declaration.schema;
    auto compiled = std::make_shared<CompiledScenario>();
    compiled->behaviour = behaviour;
    compiled->parameters = parameterTable(scenario, schema);
    compiled->fieldIndices = fieldIndices(declaration, compiled->parameters.groups);

    double reach = 0;
    for (const Radius& radius : declaration.radii)
        reach = std::max(reach, largestValue(scenario, schema, radius));
    compiled->neighbourRadius = static_cast<float>(reach);
    compiled->perceptionRange = declaration.linkDistance
                                  ? largestValue(scenario, schema, *declaration.linkDistance)
                                  : reach;

    Layout layout = layoutOf(scenario, origin);
    const Terrain* terrain = previous != nullptr ? previous->terrain.get() : nullptr;
    if (terrain != nullptr && terrain->layout() == layout)
        compiled->terrain = previous->terrain;
    else
        compiled->terrain = std::make_shared<const Terrain>(std::move(layout), terrain);

    for (const Marker& marker : scenario.markers) {
        if (std::ranges::count(schema.markers, marker.kind) > 0)
            compiled->markers.push_back(placed(marker, scenario, origin));
    }
    for (const Zone& zone : scenario.zones) {
        if (zone.kind == ZoneKind::Exit)
            compiled->exits.push_back(zone.id);
        if (zone.kind == ZoneKind::Source)
            compiled->sources.push_back({zone.id, Region(zone.shape, scenario.world),
                                         zone.group ? groupIndex(scenario, *zone.group) : 0,
                                         zone.rate});
    }

    for (const ParameterSchema& parameter : schema.parameters)
        compiled->pictures.push_back(pictureFor(scenario, parameter, previous));
    for (const FieldSchema& field : declaration.fields)
        compiled->grids.push_back(gridFor(*compiled, field, previous));
    const bool continued = previous != nullptr && previous->behaviour == behaviour;
    compiled->prepared
        = behaviour->prepare(viewOf(scenario, *compiled), continued ? previous->prepared : nullptr);
    return compiled;
}

double largestValue(const Scenario& scenario, const BehaviourSchema& schema, Parameter parameter)
{
    double largest = 0;
    for (const Group& group : scenario.groups)
        largest = std::max(largest, parameterValue(scenario, &group, schema.name,
                                                   schema.parameters[parameter.index]));
    return largest;
}

void checkPicturesToCome(const Scenario& scenario, const Schemas& schemas)
{
    if (scenario.events.empty() || picturesOf(scenario, schemas).empty())
        return;
    std::set<std::string> tried;
    forEachStage(scenario, schemas, [&](const Scenario& stage) {
        for (const ParameterSchema& parameter : behaviourOf(stage, schemas).parameters) {
            const std::string* file = pictureFile(stage, parameter);
            if (file != nullptr && tried.insert(*file).second)
                pictureFor(stage, parameter, nullptr);
        }
    });
}

int groupIndex(const Scenario& scenario, ItemId id)
{
    const Group* group = findItem(scenario.groups, id);
    return group ? static_cast<int>(group - scenario.groups.data()) : -1;
}

View viewOf(const State& state, Purpose call)
{
    const Agents& agents = state.agents;
    View view = viewOf(*state.scenario, *state.compiled);
    view.step = state.step;
    view.time = state.time;
    view.dice = Dice(state.scenario->seed, state.step).branch(call);
    view.count = agents.count;
    view.position = axesOf(agents.position, agents.dimensions);
    view.velocity = axesOf(agents.velocity, agents.dimensions);
    view.heading = axesOf(agents.heading, agents.dimensions);
    view.id = agents.id.data();
    view.group = agents.group.data();
    view.birthTime = agents.birthTime.data();
    view.lifetime = agents.lifetime.data();
    view.columns = agents.own;
    view.fields = state.fields;
    return view;
}

} // namespace volery
