#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

namespace volery {

/// The metrics that every behaviour has, in the order of `commonMetrics`.
enum class Metric {
    Population,
    Polarisation,
    Cohesion,
    Spread,
    Milling,
    NearestNeighbour,
    Clusters,
    Speed,
    CentreX,
    CentreY,
    CentreZ,
    Heading,
    Births,
    Deaths,
    DroppedBirths,
};

/// By its name as the program writes it.
std::optional<Metric> commonMetric(std::string_view name);

/// Whether the metric is a tally of the whole run, which no group has for itself.
constexpr bool isRunTotal(Metric metric)
{
    return metric >= Metric::Births;
}

// Metrics that come only after the name of a group or zone.
constexpr std::string_view frontnessName = "frontness";
constexpr std::string_view countName = "count";
constexpr std::string_view flowName = "flow";

/// `OWNER.METRIC` taken apart.
struct MetricName {
    std::optional<std::string_view> owner; ///< A group or zone; nothing for the whole flock.
    std::string_view metric;

    explicit MetricName(std::string_view name)
        : metric(name)
    {
        if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
            owner = name.substr(0, dot);
            metric = name.substr(dot + 1);
        }
    }
};

inline bool isFlow(std::string_view name)
{
    const MetricName parts(name);
    return parts.owner && parts.metric == flowName;
}

inline std::vector<std::string> flowsAmong(const std::vector<std::string>& names)
{
    std::vector<std::string> flows;
    std::ranges::copy_if(names, std::back_inserter(flows), isFlow);
    return flows;
}

} // namespace volery
