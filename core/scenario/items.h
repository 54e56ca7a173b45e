#pragma once

#include "volery/geometry/shapes/shape.h"
#include "volery/scenario/schema.h"
#include "volery/scenario/value.h"

#include <cstdint>
#include <map>

namespace volery {

// The things that a scenario holds lists of.

/// Stays with an item while others come and go. Each list counts from 0, in file order.
using ItemId = int;

/// Values by behaviour name, then by parameter key. Holds only what has been set.
using ParameterValues = std::map<std::string, std::map<std::string, Value>>;

struct GivenAgent {
    Vec3 position;
    Vec3 velocity;
    bool operator==(const GivenAgent&) const = default;
};

struct Group {
    ItemId id = 0;
    std::string name;
    std::int64_t count = 0;         ///< Placed at random in `region`.
    std::vector<GivenAgent> agents; ///< Placed as given, in place of `count`.
    std::string colour;             ///< "#rrggbb"; empty for the palette's.
    std::optional<Shape> region;    ///< Default: all free space.
    std::optional<double> heading;  ///< Degrees. Default: random.
    double lifetime = 0;            ///< 0 for never.
    double birthRate = 0;
    double birthSpread = 30; ///< Degrees.
    ParameterValues parameters;

    std::int64_t startCount() const { return agents.empty() ? count : std::ssize(agents); }
    bool operator==(const Group&) const = default;
};

struct Wall {
    ItemId id = 0;
    std::string name; ///< May be empty.
    Shape shape;
    bool operator==(const Wall&) const = default;
};

struct Marker {
    ItemId id = 0;
    std::string name; ///< May be empty.
    MarkerKind kind = MarkerKind::Attractor;
    Vec3 position;
    double radius = 0;
    double strength = 0;
    std::optional<ItemId> group; ///< Affects this group alone.
    bool operator==(const Marker&) const = default;
};

enum class ZoneKind { Source, Exit, Count };

struct Zone {
    ItemId id = 0;
    std::string name; ///< Never empty, since it names the zone's metrics.
    ZoneKind kind = ZoneKind::Count;
    Shape shape;
    std::optional<ItemId> group; ///< The group that a source adds to. Default: the first.
    double rate = 0;
    bool operator==(const Zone&) const = default;
};

struct Ramp {
    enum class Between { Linear, Hold };
    struct Point {
        std::int64_t step = 0;
        double value = 0;
        bool operator==(const Point&) const = default;
    };

    ItemId id = 0;
    std::string path; ///< In full.
    std::vector<Point> points;
    Between between = Between::Linear;
    bool operator==(const Ramp&) const = default;
};

} // namespace volery
