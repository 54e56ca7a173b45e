#pragma once

#include "volery/geometry/world.h"
#include "volery/scenario/edit.h"

namespace volery {

struct WallSettings {
    bool enabled = true;
    Contact contact = Contact::Reflect;
    bool blockSight = true;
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

/// How videos and stills are framed. The view decides what they show.
struct VideoSettings {
    enum class Theme { Dark, Light };

    std::string caption;
    bool overlays = true; ///< The legend and the scale bar.
    bool plots = false;
    Theme theme = Theme::Dark;
    int width = 1920;
    int height = 1080;
    double fps = 60;
    bool operator==(const VideoSettings&) const = default;
};

struct Plot {
    std::string title;
    std::string x = "time";               ///< "time", "step", a metric or a full path.
    std::vector<std::string> y;           ///< Metrics.
    std::optional<std::string> histogram; ///< A metric, in place of `x` and `y`.
    bool byGroup = false;                 ///< A curve for each group.
    std::optional<double> minimum;        ///< Of the y axis. Default: to fit, as is the next.
    std::optional<double> maximum;
    std::int64_t smoothing = 0; ///< Steps that a running mean spans; 0 for none.
    double settle = 0.5;        ///< The share of each level of `x` that its mean leaves out.
    bool operator==(const Plot&) const = default;
};

/// What made a run, and where it got to.
struct Provenance {
    std::string version;
    int engineRevision = 0;
    std::int64_t step = 0;
    std::string hash;                            ///< At that step, before its events.
    std::map<std::string, std::string> pictures; ///< A digest of each one's content, by file name.
    std::map<std::string, std::string> plugins;  ///< The `outsideBuild` of each, by name.
    bool operator==(const Provenance&) const = default;
};

/// A set-up and, through its ramps and events, a whole run. The default is the default flock.
struct Scenario {
    std::string title;
    std::string description;
    std::string behaviour = "standard";
    std::vector<Model> models; ///< Its own behaviours. Each hides a plugin of its name.
    std::uint64_t seed = 1;
    double dt = 1;
    std::int64_t steps = 1000;
    World world;
    std::optional<std::int64_t> capacity; ///< Default: from the groups, with room to grow.
    WallSettings wallSettings;
    std::optional<double> linkDistance; ///< Default: fixed when the run starts.
    ParameterValues parameters;
    std::vector<Group> groups{{.name = "all", .count = 400}}; ///< Never empty.
    std::vector<Wall> walls;
    std::vector<Marker> markers;
    std::vector<Zone> zones;
    std::vector<Ramp> ramps;
    std::vector<Event> events; ///< By step, then in the order written.
    Background background;
    ViewSettings view;
    VideoSettings video;
    std::vector<Plot> plots;            ///< Empty for the default three.
    std::optional<Provenance> recorded; ///< Set in the file of a run that has been made.
    bool operator==(const Scenario&) const = default;
};

} // namespace volery
