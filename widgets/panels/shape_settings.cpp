#include "volery/scenario/vocabulary.h"
#include "widgets/document/markers.h"
#include "widgets/panels/item_settings.h"
#include "widgets/panels/shape_conversion.h"
#include "widgets/scene/round_numbers.h"

#include <QObject>

namespace volery {

namespace {

using Settings = std::vector<Setting>;

Setting centre()
{
    return lengthSetting(
        "centre", QObject::tr("Centre"),
        "Where it is. A shape made of points goes by the middle of the box round them.", 2);
}

Setting thickness()
{
    return lengthSetting("thickness", QObject::tr("Thickness"),
                         "From side to side. Even at 0, no agent passes through a wall.");
}

/// A rectangle or an ellipse.
template <typename Oblong>
Settings measurements(const Oblong& /*oblong*/)
{
    return {centre(),
            lengthSetting("size", QObject::tr("Size"),
                          "Its whole width and height, before turning.", 2),
            {"angle", QObject::tr("Angle"), {.unit = "°", .help = "Anticlockwise."}}};
}

Settings measurements(const Circle& /*circle*/)
{
    return {centre(),
            lengthSetting("radius", QObject::tr("Radius"), "From the centre to the rim.")};
}

Settings measurements(const Polygon& /*polygon*/)
{
    return {centre()};
}

Settings measurements(const Line& /*line*/)
{
    return {centre(),
            thickness(),
            {"closed",
             QObject::tr("Closed"),
             {.type = ParameterType::Flag, .help = "Joins the last point to the first."}}};
}

Settings measurements(const Doorway& /*doorway*/)
{
    Setting at{"at",
               QObject::tr("Along"),
               {.initial = Doorway{}.at,
                .slider = {0, 1},
                .help = "Where the middle of the opening is, as a share of the way along."}};
    at.undoName = QObject::tr("Place of opening");
    return {lengthSetting("width", QObject::tr("Opening"), "The clear width of the gap."),
            at,
            thickness(),
            lengthSetting("points.0", QObject::tr("From"), "One end of the wall.", 2),
            lengthSetting("points.1", QObject::tr("To"), "The other end of the wall.", 2),
            centre()};
}

/// The keys of the item's shape once it is of the kind chosen. A group that starts anywhere gets a
/// region in the middle of the world.
Value::Table convertedKeys(const Scenario& scenario, const ItemReference& item, const Value& kind)
{
    const double side = shortestSide(scenario.world);
    const Shape* present = shapeIn(scenario, item);
    Shape shape = convertedShape(
        present ? *present : Rectangle{flat(scenario.world.size) / 2.0, {{side / 2, side / 2}}},
        std::get<std::string>(kind.data), roundStep(side / 100));
    return writeKeys(shapeKeys(shape));
}

std::vector<Assignment> assignShape(const Scenario& scenario, const ItemReference* item,
                                    const std::string& /*path*/, const Value& kind)
{
    std::vector<Assignment> assignments;
    if (kind == Value{shapeNames()[shapeIn(scenario, *item)->index()]})
        return assignments;
    for (auto& [key, value] : convertedKeys(scenario, *item, kind))
        assignments.push_back({pathIn(*item, key), std::move(value)});
    return assignments;
}

std::vector<Assignment> assignRegion(const Scenario& scenario, const ItemReference* item,
                                     const std::string& /*path*/, const Value& kind)
{
    return {{pathIn(*item, "region"),
             isEmpty(kind) ? Value{} : Value{convertedKeys(scenario, *item, kind)}}};
}

/// A circle's centre has a height only while the region is a ball.
std::vector<Assignment> assignHeight(const Scenario& scenario, const ItemReference* item,
                                     const std::string& /*path*/, const Value& height)
{
    const auto* circle = std::get_if<Circle>(shapeIn(scenario, *item));
    if (!circle)
        return {};
    Value::List numbers{{circle->centre.x()}, {circle->centre.y()}};
    if (!isEmpty(height))
        numbers.push_back(height);
    return {{pathIn(*item, "region.centre"), {numbers}}};
}

Setting kindOfShape()
{
    return {.path = "shape",
            .caption = QObject::tr("Shape"),
            .schema
            = {.type = ParameterType::Choice,
               .choices = shapeNames(),
               .help = "A new shape keeps the place and size of the old, as far as it can."},
            .assign = assignShape};
}

} // namespace

Settings shapeSettings(const Shape& shape, const World& world)
{
    Settings settings = std::visit([](const auto& kind) { return measurements(kind); }, shape);
    // These are tuned by eye, while the flock runs.
    for (Setting& setting : settings) {
        const double reach
            = roundStep(shortestSide(world) / (setting.path == "thickness" ? 20 : 2));
        if (setting.path == "width" || setting.path == "thickness" || setting.path == "radius")
            setting.schema.slider = {0, reach};
    }
    settings.insert(settings.begin(), kindOfShape());
    return settings;
}

Settings regionSettings(const std::optional<Shape>& region, const World& world)
{
    Settings settings = region ? shapeSettings(*region, world) : Settings{kindOfShape()};
    Setting& kind = settings.front();
    kind.schema.help = "Where the group's agents are placed.";
    kind.whenUnset = QObject::tr("all free space");
    kind.undoName = QObject::tr("Start region");
    kind.assign = assignRegion;

    if (region && std::holds_alternative<Circle>(*region) && world.dimensions() == 3) {
        settings.push_back(
            lengthSetting("centre.z", QObject::tr("Height"),
                          "With a height it is a ball; without, it extends through all z."));
        settings.back().schema.optional = true;
        settings.back().whenUnset = QObject::tr("all");
        settings.back().assign = assignHeight;
    }
    for (Setting& setting : settings)
        setting.path = "region." + setting.path;
    return settings;
}

} // namespace volery
