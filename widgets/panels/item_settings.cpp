#include "widgets/panels/item_settings.h"

#include "volery/scenario/lists.h"
#include "volery/scenario/palette.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/text.h"

#include <QObject>

#include <set>

namespace volery {

namespace {

using Sections = std::vector<Section>;

Setting number(std::string key, QString caption, std::string unit, std::string help)
{
    return {std::move(key), std::move(caption), {.unit = std::move(unit), .help = std::move(help)}};
}

Setting text(std::string key, QString caption, std::string help, Setting::Entry entry)
{
    return {.path = std::move(key),
            .caption = std::move(caption),
            .schema = {.help = std::move(help)},
            .entry = entry,
            .whenUnset = QObject::tr("none")};
}

Setting name()
{
    return text("name", QObject::tr("Name"), "What paths, metrics and plots call it.",
                Setting::Entry::Text);
}

Setting optional(Setting setting, QString whenUnset)
{
    setting.schema.optional = true;
    setting.whenUnset = std::move(whenUnset);
    return setting;
}

Setting choice(std::string key, QString caption, std::vector<std::string> choices, std::string help,
               Setting::Assign assign = nullptr)
{
    return {
        .path = std::move(key),
        .caption = std::move(caption),
        .schema
        = {.type = ParameterType::Choice, .choices = std::move(choices), .help = std::move(help)},
        .assign = assign};
}

Setting groupChoice(const Scenario& scenario, std::string help)
{
    return choice("group", QObject::tr("Group"), namesIn(scenario.groups), std::move(help));
}

std::vector<Assignment> assignDepth(const Scenario& scenario, const ItemReference* /*item*/,
                                    const std::string& /*path*/, const Value& depth)
{
    Value::List size{{scenario.world.size.x()}, {scenario.world.size.y()}};
    if (depth != Value{})
        size.push_back(depth);
    return {{"world.size", {std::move(size)}}};
}

Section runSettings()
{
    using enum ParameterType;
    Setting depth
        = lengthSetting("world.size.z", QObject::tr("Depth"), "A depth makes the world 3D.");
    depth.assign = assignDepth;
    const Setting capacity{"world.capacity",
                           QObject::tr("Capacity"),
                           {.type = Integer, .help = "The most agents alive at once."}};
    const Setting link = lengthSetting("metrics.link_distance", QObject::tr("Link distance"),
                                       "Agents closer than this are in one cluster.");
    return {
        QObject::tr("Run"),
        {optional(depth, QObject::tr("2D")),
         optional(capacity, QObject::tr("automatic")),
         optional(link, QObject::tr("automatic")),
         {"dt",
          QObject::tr("Time step"),
          {.unit = "time", .help = "The time that one step stands for."}},
         {"steps",
          QObject::tr("Steps"),
          {.type = Integer, .help = "Where volery-cli and sweeps stop. The window plays on."}}}};
}

/// Each kind measures strength in its own way, so the old number would mean nothing.
std::vector<Assignment> assignMarkerKind(const Scenario& scenario, const ItemReference* item,
                                         const std::string& path, const Value& kind)
{
    const MarkerKind present = findItem(scenario.markers, item->id)->kind;
    if (kind == Value{std::string(markerKindNames[static_cast<int>(present)])})
        return {};
    return {{path, kind}, {pathIn(*item, "strength"), {}}};
}

std::vector<Assignment> assignZoneKind(const Scenario& /*scenario*/, const ItemReference* item,
                                       const std::string& path, const Value& kind)
{
    if (kind == Value{std::string("source")})
        return {{path, kind}};
    return {{path, kind}, {pathIn(*item, "rate"), {}}, {pathIn(*item, "group"), {}}};
}

/// An axis cannot be set alone while the centre is unset.
std::vector<Assignment> assignBackgroundCentre(const Scenario& scenario,
                                               const ItemReference* /*item*/,
                                               const std::string& path, const Value& value)
{
    if (isEmpty(value))
        return {{"background.centre", {}}};
    Vec2 centre = scenario.background.centre.value_or(flat(scenario.world.size) / 2.0);
    centre[path.ends_with('x') ? 0 : 1] = std::get<double>(value.data);
    return {{"background.centre", form::Point2::write(centre)}};
}

Sections settingsOf(const Wall& wall, const Scenario& scenario)
{
    Section section{QObject::tr("Wall"), shapeSettings(wall.shape, scenario.world)};
    section.settings.insert(section.settings.begin(), name());
    return {section};
}

Sections settingsOf(const Marker& /*marker*/, const Scenario& scenario)
{
    return {
        {QObject::tr("Marker"),
         {name(),
          choice("kind", QObject::tr("Kind"), {markerKindNames.begin(), markerKindNames.end()},
                 "What it does to agents. A new kind starts at its usual strength.",
                 assignMarkerKind),
          lengthSetting("position", QObject::tr("Position"), "Where it is.",
                        scenario.world.dimensions()),
          lengthSetting(
              "radius", QObject::tr("Radius"),
              "The size of a goal, obstacle or piece of food, or how far a predator is feared."),
          number("strength", QObject::tr("Strength"), "",
                 "How hard it pulls or pushes, or how much food adds to the trail."),
          optional(groupChoice(scenario, "The group that it affects."),
                   QObject::tr("every group"))}}};
}

Sections settingsOf(const Zone& zone, const Scenario& scenario)
{
    Section section{
        QObject::tr("Zone"),
        {name(),
         choice("kind", QObject::tr("Kind"), {zoneKindNames.begin(), zoneKindNames.end()},
                "It adds agents, removes those that enter, or counts them.", assignZoneKind)}};
    if (zone.kind == ZoneKind::Source) {
        section.settings.push_back(number("rate", QObject::tr("Rate"), "1/time",
                                          "How many agents it adds in a unit of time."));
        section.settings.push_back(optional(groupChoice(scenario, "The group that it adds to."),
                                            QObject::tr("the first")));
    }
    std::ranges::move(shapeSettings(zone.shape, scenario.world),
                      std::back_inserter(section.settings));
    return {section};
}

Sections settingsOf(const Group& group, const Scenario& scenario)
{
    Setting colour = text("colour", QObject::tr("Colour"), "Of its agents, and of their trail.",
                          Setting::Entry::Colour);
    colour.schema.optional = true;
    colour.schema.colour = colourOf({.id = group.id});
    Setting count{"count", QObject::tr("Count"), countSchema()};
    if (!group.agents.empty())
        count.schema.help += " The file lists this group's agents, and a new count drops the list.";

    Section start{QObject::tr("Start"), regionSettings(group.region, scenario.world)};
    start.settings.front().caption = QObject::tr("Region");
    start.settings.insert(start.settings.begin(),
                          optional(number("heading", QObject::tr("Heading"), "°",
                                          "Degrees anticlockwise from +x, for all of its agents."),
                                   QObject::tr("random")));
    return {{QObject::tr("Group"),
             {name(), count, colour,
              number("lifetime", QObject::tr("Lifetime"), "time",
                     "The age at which an agent dies; 0 for never."),
              number("birth_rate", QObject::tr("Birth rate"), "1/time",
                     "An agent's chance of giving birth in a unit of time."),
              number("birth_spread", QObject::tr("Birth spread"), "°",
                     "How far to either side of its parent's heading a child may set off.")}},
            start};
}

Sections settingsOf(const Ramp& /*ramp*/, const Scenario& /*scenario*/)
{
    return {};
}

Sections settingsOf(const ItemReference& item, const Scenario& scenario)
{
    return withList(scenario, item.kind, [&](const auto& list) {
        return settingsOf(*findItem(list, item.id), scenario);
    });
}

bool offers(const Sections& sections, const Setting& wanted)
{
    return std::ranges::any_of(sections, [&](const Section& section) {
        return std::ranges::any_of(section.settings, [&](const Setting& setting) {
            return setting.path == wanted.path && setting.schema.choices == wanted.schema.choices;
        });
    });
}

/// Leaves the settings that every item has, under a heading that counts the items.
void keepShared(Sections& sections, const Scenario& scenario,
                const std::vector<ItemReference>& items)
{
    std::set<std::pair<ItemKind, int>> seen;
    for (const ItemReference& item : items) {
        if (!seen.emplace(item.kind, varietyOf(scenario, item)).second)
            continue;
        const Sections others = settingsOf(item, scenario);
        for (Section& section : sections) {
            std::erase_if(section.settings, [&](const Setting& setting) {
                return setting.path == "name" || !offers(others, setting);
            });
        }
    }
    const bool isOneKind = seen.begin()->first == seen.rbegin()->first;
    const std::string noun(isOneKind ? nameOf(items.front().kind) : "item");
    sections.front().heading = countText(std::ssize(items)) + " " + noun.c_str() + "s";
    if (sections.size() > 1 && sections.back().settings.empty())
        sections.pop_back();
}

} // namespace

const Shape* shapeIn(const Scenario& scenario, const ItemReference& item)
{
    return withList(scenario, item.kind, [&](const auto& list) -> const Shape* {
        const auto* found = findItem(list, item.id);
        if constexpr (requires { found->shape; })
            return found ? &found->shape : nullptr;
        else if constexpr (requires { found->region; })
            return found && found->region ? &*found->region : nullptr;
        else
            return nullptr;
    });
}

int varietyOf(const Scenario& scenario, const ItemReference& item)
{
    const Shape* shape = shapeIn(scenario, item);
    const Zone* zone = item.kind == ItemKind::Zone ? findItem(scenario.zones, item.id) : nullptr;
    const int outline = shape ? static_cast<int>(shape->index()) + 1 : 0;
    return zone && zone->kind == ZoneKind::Source ? -outline : outline;
}

Sections itemSettings(const Scenario& scenario, const std::vector<ItemReference>& items)
{
    Sections sections = settingsOf(items.front(), scenario);
    if (items.size() > 1 && !sections.empty())
        keepShared(sections, scenario, items);
    for (Section& section : sections) {
        for (Setting& setting : section.settings) {
            setting.items = items;
            if (items.size() > 1)
                setting.schema.colour.clear(); // Each has its own.
        }
    }
    return sections;
}

Sections sceneSettings()
{
    // Under their heading they need fewer words than in the Edit menu.
    const auto shownAs = [](Setting setting, QString caption) {
        setting.undoName = std::exchange(setting.caption, std::move(caption));
        return setting;
    };
    const Setting enabled{
        "walls.enabled",
        QObject::tr("Walls"),
        {.type = ParameterType::Flag, .help = "Off, agents pass through every wall."}};
    const Section walls{QObject::tr("Walls"),
                        {shownAs(enabled, QObject::tr("On")),
                         shownAs(contactSetting(), QObject::tr("Contact")),
                         shownAs(blockSightSetting(), QObject::tr("Block sight"))}};

    Section background{QObject::tr("Background"),
                       {{"background.picture",
                         QObject::tr("Picture"),
                         {.type = ParameterType::Picture,
                          .help = "A picture under the layout, to trace. It never affects the run.",
                          .optional = true}},
                        optional(lengthSetting("background.centre", QObject::tr("Centre"),
                                               "Where the middle of the picture lies.", 2),
                                 QObject::tr("middle")),
                        optional(lengthSetting("background.width", QObject::tr("Width"),
                                               "How wide the picture is in the world."),
                                 QObject::tr("to fit")),
                        {"background.opacity",
                         QObject::tr("Opacity"),
                         {.initial = Background{}.opacity,
                          .slider = {0, 1},
                          .help = "How strongly the picture shows."}}}};
    background.settings[1].assign = assignBackgroundCentre;
    for (Setting& setting : background.settings)
        setting.undoName = background.heading + " " + setting.caption;

    return {
        walls,
        background,
        runSettings(),
        {QObject::tr("Scenario"),
         {text("title", QObject::tr("Title"), "Shown above the parameters.", Setting::Entry::Text),
          text("description", QObject::tr("Description"), "Shown under the title.",
               Setting::Entry::Paragraph)}}};
}

} // namespace volery
