#pragma once

#include "volery/scenario/schema.h"

#include <optional>
#include <span>
#include <string_view>

namespace volery {

struct MetricSubject;

/// The value of a metric that is a number. Nothing where it is undefined.
using Reading = std::optional<double>;

/// The value of a curve or a map, as columns of equal length. The first column of a curve, or the
/// first two of a map, hold the coordinates. Where it is undefined it has no rows, and perhaps no
/// columns.
using MetricTable = std::vector<std::vector<double>>;

enum class MetricShape { Number, Curve, Map };

/// What a metric is measured for, and so what may stand before the dot in `OWNER.METRIC`.
enum class MetricScope {
    Flock, ///< All agents, or one group as if it were alone.
    Run,   ///< A total since step 0, which is not kept by group.
    Group, ///< A group in relation to the others.
    Zone,
    Exit, ///< A zone of that kind.
};

/// How readings are averaged over time, and over the runs of a sweep.
enum class Averaging {
    Plain,
    Direction,  ///< In degrees, so that 179 and -179 make 180.
    Coordinate, ///< Round the world, if its axis wraps.
    Rate,       ///< It covers the time since the last sample, so a whole span is measured at once.
};

/// All that the program knows of one built-in metric. Each is an entry in registry.cpp.
struct MetricDefinition {
    std::string_view name;
    std::string_view unit;
    std::string_view help;
    MetricScope scope = MetricScope::Flock;
    bool isDefault = false; ///< A run reports it unless told otherwise.
    bool isShare = false;   ///< It runs from 0 to 1, and so does its axis in a plot.
    Averaging averaging = Averaging::Plain;
    int axis = 0; ///< Of a coordinate.
    MetricShape shape = MetricShape::Number;
    std::string_view histogramOf; ///< If set, it lists the values that this metric is the mean of.
    Reading (*number)(const MetricSubject&) = nullptr;
    MetricTable (*table)(const MetricSubject&) = nullptr; ///< For a curve or map.

    bool isOfZone() const { return scope == MetricScope::Zone || scope == MetricScope::Exit; }

    /// Named `OWNER.METRIC` if there is an owner.
    MetricSchema schema(std::string_view owner = {}) const;
};

/// The built-in metrics, in the manual's order.
std::span<const MetricDefinition> metricRegistry();

/// Of `METRIC` or `OWNER.METRIC` as the program writes it. Any other name, such as a behaviour's
/// own metric, gets a nameless definition: a plain number of the flock, without a function.
const MetricDefinition& definitionOf(std::string_view name);

/// The built-in numbers of one scope, named for `owner` if there is one.
std::vector<MetricSchema> metricsOfScope(MetricScope scope, std::string_view owner = {});

/// The built-in numbers that need no owner.
const std::vector<MetricSchema>& commonMetrics();

/// The metrics that a plot can show a histogram of.
std::vector<std::string> metricsWithHistograms();

/// The name of the curve behind the histogram of one of those, or of a group's version of it.
std::string histogramOf(std::string_view metric);

/// `OWNER.METRIC` taken apart.
struct MetricName {
    std::optional<std::string_view> owner; ///< A group or zone; nothing for the whole flock.
    std::string_view metric;

    explicit MetricName(std::string_view name);
};

/// Whether it is averaged as a rate.
bool isFlow(std::string_view name);
std::vector<std::string> flowsAmong(const std::vector<std::string>& names);

} // namespace volery
