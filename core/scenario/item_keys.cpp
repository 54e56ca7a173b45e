#include "volery/scenario/item_index.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/place.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

using namespace form;

constexpr std::array<std::string_view, 2> betweenNames{"linear", "hold"};

struct GroupReference {
    Context context;

    ItemId read(const Value& value) const
    {
        const std::string label
            = quickLabel(context.index, context.scenario, ItemKind::Group, readLabel(value));
        return itemCalled(context.scenario.groups, label).id;
    }

    Value write(ItemId id) const
    {
        const Group* group = findItem(context.scenario.groups, id);
        return group && !context.inEvent ? Value{group->name} : Whole::write(id);
    }
};

struct PositionAndVelocity {
    std::optional<int> dimensions;

    GivenAgent read(const Value& value) const
    {
        const auto* numbers = std::get_if<Value::List>(&value.data);
        const auto fits = [&](int axes) {
            return numbers && std::ssize(*numbers) == 2L * axes
                && dimensions.value_or(axes) == axes;
        };
        if (!fits(2) && !fits(3))
            throw wrongValue(dimensions == 3 ? "[x, y, z, vx, vy, vz] in a 3D world"
                                             : "[x, y, vx, vy] in a 2D world",
                             value);
        const auto number = [&](int index, const Range& range) {
            return within(componentNames(numbers->size())[index],
                          [&] { return Number{range}.read((*numbers)[index]); });
        };
        const int axes = fits(3) ? 3 : 2;
        GivenAgent agent;
        for (int axis = 0; axis < axes; ++axis) {
            agent.position[axis] = number(axis, limits::coordinate);
            agent.velocity[axis] = number(axes + axis, limits::velocity);
        }
        return agent;
    }

    Value write(const GivenAgent& agent) const
    {
        const bool deep = dimensions == 3 || agent.position.z() != 0 || agent.velocity.z() != 0;
        Value::List numbers;
        for (const Vec3& vector : {agent.position, agent.velocity}) {
            for (int axis = 0; axis < (deep ? 3 : 2); ++axis)
                numbers.emplace_back().data = vector[axis];
        }
        return {std::move(numbers)};
    }
};

struct RampedPath : Text {
    Context context;

    std::string read(const Value& value) const
    {
        std::string path = Text::read(value);
        if (context.inEvent)
            return path;
        const Place place = find(path);
        if (place.numeric() == Numeric::No)
            throw wrongValue("the path of a single number", value);
        if (place.target.item && place.target.item->kind == ItemKind::Ramp)
            throw wrongValue("a path outside the ramps", value);
        return place.path();
    }

    Place find(const std::string& path) const
    {
        try {
            return findPlace(onlyToRead(context.scenario), context.schemas, path, context.index);
        } catch (const Refusal& refusal) {
            throw refusal.elsewhere({});
        }
    }
};

struct RampPoint {
    static Ramp::Point read(const Value& value)
    {
        const auto* pair = std::get_if<Value::List>(&value.data);
        if (!pair || pair->size() != 2)
            throw wrongValue("[step, value]", value);
        return {Whole{limits::wholeNumber}.read((*pair)[0]), anyNumber.read((*pair)[1])};
    }

    static Value write(const Ramp::Point& point)
    {
        return {Value::List{Whole::write(point.step), {point.value}}};
    }
};

struct RampPoints : ListOf<RampPoint> {
    std::vector<Ramp::Point> read(const Value& value) const
    {
        std::vector<Ramp::Point> points = ListOf::read(value);
        if (points.empty())
            throw wrongValue("at least one [step, value]", value);
        for (std::size_t index = 1; index < points.size(); ++index) {
            if (points[index].step <= points[index - 1].step)
                throw Refusal(fmt::format("steps must rise, but {} follows {}.", points[index].step,
                                          points[index - 1].step),
                              std::to_string(index));
        }
        return points;
    }
};

/// A group has a count or a list of agents, so setting either replaces the other.
Keys populationKeys(Group& group, const Context& context)
{
    const auto getCount = [&group] { return Whole::write(group.startCount()); };
    const auto setCount = [&group](const Value& value) {
        const std::int64_t count = isEmpty(value) ? Scenario{}.groups.front().count
                                                  : Whole{limits::agentCount}.read(value);
        if (count != std::ssize(group.agents))
            group.agents.clear();
        group.count = group.agents.empty() ? count : 0;
    };
    Key agents
        = optionalKey("agents", group.agents, ListOf<PositionAndVelocity>{{context.dimensions()}});
    agents.set = [&group, setAgents = agents.set](const Value& value) {
        setAgents(value);
        if (!isEmpty(value))
            group.count = 0;
    };
    return {{.name = "count",
             .get = getCount,
             .set = setCount,
             .numeric = Numeric::Whole,
             .stated = group.agents.empty()},
            std::move(agents)};
}

struct MarkerDefaults {
    double radius;
    double strength;
};

/// In the order of `MarkerKind`.
constexpr std::array<MarkerDefaults, 5> markerDefaults{
    {{12, 1}, {10, 0.0005}, {30, 1}, {120, 0.5}, {10, 10}}};

/// Its default is that of the marker's kind at the time of setting.
Key markerKey(std::string_view name, double& member, const Range& range, const MarkerKind& kind,
              double MarkerDefaults::*initial)
{
    Key key = statedKey(name, member, Number{range});
    key.set = [&member, range, &kind, initial](const Value& value) {
        member = isEmpty(value) ? markerDefaults[static_cast<int>(kind)].*initial
                                : Number{range}.read(value);
    };
    return key;
}

} // namespace

std::string readLabel(const Value& value)
{
    if (const auto* name = std::get_if<std::string>(&value.data))
        return *name;
    if (!std::holds_alternative<double>(value.data))
        throw wrongValue("a name or an id", value);
    return std::to_string(Whole{limits::itemId}.read(value));
}

Keys keysOf(Group& group, const Context& context)
{
    return concatenated(
        concatenated({optionalKey("name", group.name, Name{})}, populationKeys(group, context)),
        {
            optionalKey("colour", group.colour, Colour{}),
            regionKey(group.region),
            optionalKey("heading", group.heading, Optional{Number{limits::angle}}),
            optionalKey("lifetime", group.lifetime, Number{limits::duration}),
            optionalKey("birth_rate", group.birthRate, Number{limits::rate}),
            optionalKey("birth_spread", group.birthSpread, Number{{0, 180}}, Group{}.birthSpread),
            parametersKey(group.parameters, &group, context),
        });
}

Keys keysOf(Wall& wall, const Context& /*context*/)
{
    return concatenated({optionalKey("name", wall.name, Name{})}, shapeKeys(wall.shape));
}

Keys keysOf(Marker& marker, const Context& context)
{
    const MarkerKind& kind = marker.kind;
    return {
        optionalKey("name", marker.name, Name{}),
        statedKey("kind", marker.kind, Choice<MarkerKind>{markerKindNames}, Marker{}.kind),
        requiredKey("position", marker.position, Point3{.dimensions = context.dimensions()}),
        markerKey("radius", marker.radius, limits::length, kind, &MarkerDefaults::radius),
        markerKey("strength", marker.strength, limits::strength, kind, &MarkerDefaults::strength),
        optionalKey("group", marker.group, Optional{GroupReference{context}}),
    };
}

Keys keysOf(Zone& zone, const Context& context)
{
    return concatenated(
        {
            optionalKey("name", zone.name, Name{}),
            statedKey("kind", zone.kind, Choice<ZoneKind>{zoneKindNames}, Zone{}.kind),
            optionalKey("group", zone.group, Optional{GroupReference{context}}),
            optionalKey("rate", zone.rate, Number{limits::rate}),
        },
        shapeKeys(zone.shape));
}

Keys keysOf(Ramp& ramp, const Context& context)
{
    return {
        requiredKey("parameter", ramp.path, RampedPath{{}, context}),
        requiredKey("points", ramp.points, RampPoints{}),
        optionalKey("between", ramp.between, Choice<Ramp::Between>{betweenNames}, Ramp{}.between),
    };
}

Keys keysOf(ReleaseAgents& release, const Context& context)
{
    const ItemId firstGroup = context.scenario.groups.front().id;
    return {
        statedKey("group", release.group, GroupReference{context}, firstGroup),
        statedKey("count", release.count, Whole{limits::agentCount}, ReleaseAgents{}.count),
        regionKey(release.region),
    };
}

Keys keysOf(RemoveAgents& removal, const Context& /*context*/)
{
    return {requiredKey("agents", removal.ids, ListOf<Whole>{{limits::wholeNumber}})};
}

Keys keysOf(Restart& restart, const Context& /*context*/)
{
    return {regionKey(restart.region)};
}

} // namespace volery
