#pragma once

#include "volery/geometry/terrain.h"
#include "volery/scenario/edit.h"

namespace volery {

struct WallSettings {
    bool enabled = true;
    Contact contact = Contact::Reflect;
    bool blockSight = false;
    bool operator==(const WallSettings&) const = default;
};

enum class ColourBy { Group, Heading, Speed, Age, Cluster, Neighbours };

/// How the window shows a run. It never affects the result.
struct ViewSettings {
    ColourBy colourBy = ColourBy::Group;
    std::optional<Vec3> centre;  ///< Default: the middle of the world.
    std::optional<double> width; ///< Of the part in view. Default: the whole world fits.
    std::optional<bool> follow;  ///< Keep the flock in view. Default: under open edges.
    std::optional<std::int64_t> followAgent; ///< An id. While it lives, it outranks `follow`.
    double azimuth = -60;                    ///< In 3D, where the camera stands: degrees from +x.
    double elevation = 22;                   ///< Degrees above the horizontal.
    bool fromAbove = false;                  ///< In 3D, straight down and without perspective.
    std::optional<bool> showAgents;          ///< Default: unless a field is shown.
    double agentSize = 1;                    ///< As a multiple of the usual size.
    std::int64_t tailSteps = 0;
    bool showFields = true;
    std::optional<double> fieldMaximum;       ///< The top of the colour scale. Default: automatic.
    std::optional<std::int64_t> inspectAgent; ///< An id. Its perception and rules are drawn.
    bool showPerception = false;              ///< Of all agents in view, as is the next.
    bool showVectors = false;
    bool showOccupancy = false;
    double speed = 60; ///< Steps per second; 0 for as fast as possible.
    bool operator==(const ViewSettings&) const = default;
};

/// A picture under the layout, to trace. It never affects the result.
struct Background {
    std::string picture;         ///< A file; empty for none.
    std::optional<Vec2> centre;  ///< Default: the middle of the world.
    std::optional<double> width; ///< Default: the largest that fits in the world.
    double opacity = 0.5;
    bool operator==(const Background&) const = default;
};

struct Plot {
    std::string x = "time";     ///< "time", "step", a metric or a full path.
    std::vector<std::string> y; ///< Metrics.
    bool operator==(const Plot&) const = default;
};

/// A set-up and, through its ramps and events, a whole run. The default is the default flock.
struct Scenario {
    std::string title;
    std::string description;
    std::string behaviour = "standard";
    std::uint64_t seed = 1;
    double dt = 1;
    std::int64_t steps = 1000;
    World world;
    std::optional<std::int64_t> capacity; ///< Default: from the groups, with room to grow.
    WallSettings wallSettings;
    std::optional<double> linkDistance; ///< Default: the behaviour's largest radius.
    ParameterValues parameters;
    std::vector<Group> groups{{.name = "all", .count = 400}}; ///< Never empty.
    std::vector<Wall> walls;
    std::vector<Marker> markers;
    std::vector<Zone> zones;
    std::vector<Ramp> ramps;
    std::vector<Event> events; ///< By step, then in the order written.
    Background background;
    ViewSettings view;
    std::vector<Plot> plots; ///< Empty for the default three.
    bool operator==(const Scenario&) const = default;
};

} // namespace volery
