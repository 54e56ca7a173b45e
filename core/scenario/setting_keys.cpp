#include "volery/scenario/models.h"
#include "volery/scenario/record_forms.h"
#include "volery/scenario/vocabulary.h"

namespace volery {
namespace {

using namespace form;

constexpr std::array<std::string_view, 6> colourByNames{"group", "heading", "speed",
                                                        "age",   "cluster", "neighbours"};

constexpr std::array<std::string_view, 2> themeNames{"dark", "light"};

const Scenario& initial()
{
    static const Scenario scenario;
    return scenario;
}

struct BehaviourName : Text {
    const Scenario& scenario;
    const Schemas& schemas;

    std::string read(const Value& value) const
    {
        return behaviourCalled(scenario, schemas, Text::read(value)).name;
    }
};

/// One metric, or a list of them.
struct MetricNames : ListOf<Text> {
    std::vector<std::string> read(const Value& value) const
    {
        if (const auto* name = std::get_if<std::string>(&value.data))
            return {*name};
        if (elementsOf(value).empty())
            throw wrongValue("at least one metric", value);
        return ListOf::read(value);
    }
};

Keys worldKeys(Scenario& scenario)
{
    World& world = scenario.world;
    return {
        statedKey("size", world.size, Point3{limits::worldSide}, initial().world.size),
        statedKey("edges", world.edges, Choice<Edges>{edgesNames}, initial().world.edges),
        optionalKey("capacity", scenario.capacity, Optional{Whole{limits::agentCount}}),
    };
}

Keys wallsKeys(WallSettings& walls)
{
    const WallSettings& usual = initial().wallSettings;
    return {
        optionalKey("enabled", walls.enabled, Flag{}, usual.enabled),
        optionalKey("contact", walls.contact, Choice<Contact>{contactNames}, usual.contact),
        optionalKey("block_sight", walls.blockSight, Flag{}, usual.blockSight),
    };
}

Keys metricsKeys(Scenario& scenario)
{
    return {
        optionalKey("link_distance", scenario.linkDistance, Optional{Number{limits::worldSide}}),
    };
}

Keys viewKeys(ViewSettings& view)
{
    const ViewSettings& usual = initial().view;
    return {
        optionalKey("colour_by", view.colourBy, Choice<ColourBy>{colourByNames}, usual.colourBy),
        optionalKey("centre", view.centre, Optional{Point3{{-1e18, 1e18}}}),
        optionalKey("width", view.width, Optional{Number{{1e-12, 1e18}}}),
        optionalKey("follow", view.follow, Optional{Flag{}}),
        optionalKey("follow_agent", view.followAgent, Optional{Whole{limits::wholeNumber}}),
        optionalKey("azimuth", view.azimuth, Number{limits::angle}, usual.azimuth),
        optionalKey("elevation", view.elevation, Number{{-90, 90}}, usual.elevation),
        optionalKey("from_above", view.fromAbove, Flag{}, usual.fromAbove),
        optionalKey("show_agents", view.showAgents, Optional{Flag{}}),
        optionalKey("agent_size", view.agentSize, Number{{0.1, 10}}, usual.agentSize),
        optionalKey("tail_steps", view.tailSteps, Whole{{0, 10'000}}, usual.tailSteps),
        optionalKey("show_fields", view.showFields, Flag{}, usual.showFields),
        optionalKey("field_maximum", view.fieldMaximum, Optional{Number{{1e-20, 1e30}}}),
        optionalKey("inspect_agent", view.inspectAgent, Optional{Whole{limits::wholeNumber}}),
        optionalKey("show_perception", view.showPerception, Flag{}),
        optionalKey("show_vectors", view.showVectors, Flag{}),
        optionalKey("show_occupancy", view.showOccupancy, Flag{}),
        optionalKey("speed", view.speed, Number{limits::rate}, usual.speed),
    };
}

Keys videoKeys(VideoSettings& video)
{
    const VideoSettings& usual = initial().video;
    constexpr Whole side{{16, 8192}};
    return {
        optionalKey("caption", video.caption, Text{}),
        optionalKey("overlays", video.overlays, Flag{}, usual.overlays),
        optionalKey("plots", video.plots, Flag{}),
        optionalKey("theme", video.theme, Choice<VideoSettings::Theme>{themeNames}),
        optionalKey("width", video.width, side, usual.width),
        optionalKey("height", video.height, side, usual.height),
        optionalKey("fps", video.fps, Number{{0.1, 1000}}, usual.fps),
    };
}

Keys backgroundKeys(Background& background)
{
    return {
        optionalKey("picture", background.picture, Text{}),
        optionalKey("centre", background.centre, Optional{Point2{}}),
        optionalKey("width", background.width, Optional{Number{limits::worldSide}}),
        optionalKey("opacity", background.opacity, Number{{0, 1}}, initial().background.opacity),
    };
}

} // namespace

Keys settingKeys(Scenario& scenario, const Schemas& schemas)
{
    return {
        optionalKey("title", scenario.title, Text{}),
        optionalKey("description", scenario.description, Text{}),
        statedKey("behaviour", scenario.behaviour, BehaviourName{{}, scenario, schemas},
                  initial().behaviour),
        statedKey("seed", scenario.seed, Whole{limits::wholeNumber}, initial().seed),
        statedKey("dt", scenario.dt, Number{limits::timeStep}, initial().dt),
        statedKey("steps", scenario.steps, Whole{limits::wholeNumber}, initial().steps),
        tableKey("world", [&] { return worldKeys(scenario); }),
        tableKey("walls", [&] { return wallsKeys(scenario.wallSettings); }),
        tableKey("metrics", [&] { return metricsKeys(scenario); }),
        tableKey("background", [&] { return backgroundKeys(scenario.background); }),
        tableKey("view", [&] { return viewKeys(scenario.view); }),
        tableKey("video", [&] { return videoKeys(scenario.video); }),
        parametersKey(scenario.parameters, nullptr, {scenario, schemas}),
    };
}

Keys keysOf(Plot& plot)
{
    constexpr Optional end{Number{{-1e30, 1e30}}};
    Key histogram = optionalKey("histogram", plot.histogram, Optional{Text{}});
    histogram.decisive = true;
    Keys keys{optionalKey("title", plot.title, Text{}), histogram};
    if (!plot.histogram) {
        keys = concatenated(keys,
                            {statedKey("x", plot.x, Text{}, Plot{}.x),
                             requiredKey("y", plot.y, MetricNames{}),
                             optionalKey("smoothing", plot.smoothing, Whole{{0, 100'000}}),
                             optionalKey("settle", plot.settle, Number{{0, 0.99}}, Plot{}.settle)});
    }
    return concatenated(keys, {optionalKey("by_group", plot.byGroup, Flag{}),
                               optionalKey("minimum", plot.minimum, end),
                               optionalKey("maximum", plot.maximum, end)});
}

Keys keysOf(Provenance& provenance)
{
    return {
        optionalKey("version", provenance.version, Text{}),
        requiredKey("engine_revision", provenance.engineRevision, Whole{{0, 1e9}}),
        requiredKey("step", provenance.step, Whole{limits::wholeNumber}),
        optionalKey("hash", provenance.hash, Hexadecimal{{}, 16}),
        optionalKey("pictures", provenance.pictures, digestsBy("file")),
        optionalKey("plugins", provenance.plugins, digestsBy("name")),
    };
}

} // namespace volery
