#include "widgets/document/markers.h"

#include "volery/scenario/parameters.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"

namespace volery {

double shortestSide(const World& world)
{
    return std::min(world.size.x(), world.size.y());
}

Marker markerFor(const Document& document, MarkerKind kind, const Vec3& position)
{
    const Scenario& scenario = document.inForce();
    const Value table{Value::Table{
        {"kind", {std::string(markerKindNames[int(kind)])}},
        {"position", form::Point3{.dimensions = scenario.world.dimensions()}.write(position)}}};
    auto marker = readItem<Marker>(table, 0, {scenario, document.schemas()});
    const double radius = marker.radius * shortestSide(scenario.world) / shortestSide(World{});
    marker.radius = parseNumber(numberText(radius, 3)).value_or(radius);
    return marker;
}

bool heeds(const BehaviourSchema& behaviour, MarkerKind kind)
{
    return std::ranges::count(behaviour.markers, kind) > 0;
}

bool heeds(const Document& document, MarkerKind kind)
{
    const Scenario& scenario = document.inForce();
    const BehaviourSchema* behaviour = findSchema(scenario, document.schemas(), scenario.behaviour);
    return behaviour && heeds(*behaviour, kind);
}

} // namespace volery
