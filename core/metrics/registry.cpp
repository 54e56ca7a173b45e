// To add a metric, add its entry here and its row to docs/metrics.md. The command line, plots,
// exports and sweeps all offer the numbers in this list. What several metrics need belongs in
// `FlockMeter`, which works it out once for each sample.

#include "volery/metrics/metric.h"
#include "volery/metrics/metric_subject.h"
#include "volery/metrics/sums.h"

#include <numbers>

namespace volery {
namespace {

/// The length of a mean of unit vectors, which rounding could take past 1.
Reading orderOf(const std::optional<Vec3>& mean)
{
    return mean ? Reading(std::min(length(*mean), 1.0)) : std::nullopt;
}

Reading cohesion(const MetricSubject& of)
{
    if (of.flock.isEmpty())
        return std::nullopt;
    return static_cast<double>(std::ranges::max(of.flock.clusterSizes())) / of.flock.agents().count;
}

Reading spread(const MetricSubject& of)
{
    if (of.flock.isEmpty())
        return std::nullopt;
    return meanDistance(of.flock.agents(), of.flock.centre().point, of.flock.wrapping(),
                        of.workers);
}

Reading milling(const MetricSubject& of)
{
    if (of.flock.isEmpty() || !of.flock.centre().isCentreOnAllAxes())
        return std::nullopt;
    return orderOf(
        meanRotation(of.flock.agents(), of.flock.centre().point, of.flock.wrapping(), of.workers));
}

Reading nearestNeighbour(const MetricSubject& of)
{
    const int count = of.flock.agents().count;
    if (count < 2)
        return std::nullopt;
    const std::vector<double>& distances = of.flock.neighbourDistances();
    return sumOver(count, of.workers, [&](int row) { return distances[row]; }) / count;
}

template <int Axis>
Reading centreOn(const MetricSubject& of)
{
    if (of.flock.isEmpty() || !of.flock.centre().isCentre[Axis])
        return std::nullopt;
    return of.state.origin[Axis] + of.flock.centre().point[Axis];
}

Reading headingAngle(const MetricSubject& of)
{
    const std::optional<Vec3>& heading = of.flock.heading();
    if (!heading || length(flat(*heading)) <= FlockMeter::noHeading)
        return std::nullopt;
    const double degrees = std::atan2(heading->y(), heading->x()) / std::numbers::pi * 180;
    return degrees > -180 ? degrees : 180;
}

/// The values in rising order, and the share of them up to each. It is left to a plot to choose
/// bins, so that several groups and runs can have the same ones.
MetricTable cumulativeDistribution(std::vector<double> values)
{
    std::ranges::sort(values);
    MetricTable table(2);
    table[1].reserve(values.size());
    for (std::size_t rank = 1; rank <= values.size(); ++rank)
        table[1].push_back(double(rank) / double(values.size()));
    table[0] = std::move(values);
    return table;
}

MetricTable speedDistribution(const MetricSubject& of)
{
    const Agents& agents = of.flock.agents();
    std::vector<double> speeds(agents.count);
    for (int row = 0; row < agents.count; ++row)
        speeds[row] = length(widened(agents.velocity[row]));
    return cumulativeDistribution(std::move(speeds));
}

MetricTable neighbourDistribution(const MetricSubject& of)
{
    return cumulativeDistribution(of.flock.agents().count < 2 ? std::vector<double>()
                                                              : of.flock.neighbourDistances());
}

constexpr auto builtInMetrics = std::to_array<MetricDefinition>({
    {.name = "population",
     .unit = "agents",
     .help = "How many agents are alive.",
     .isDefault = true,
     .number = [](const MetricSubject& of) { return Reading(of.flock.agents().count); }},
    {.name = "polarisation",
     .help = "How well the moving agents' headings agree, from 0 to 1.",
     .isDefault = true,
     .isShare = true,
     .number = [](const MetricSubject& of) { return orderOf(of.flock.heading()); }},
    {.name = "cohesion",
     .help = "The share of all agents that the largest cluster holds.",
     .isDefault = true,
     .isShare = true,
     .number = cohesion},
    {.name = "spread",
     .unit = "length",
     .help = "How far agents are from their centre, on average.",
     .isDefault = true,
     .number = spread},
    {.name = "milling",
     .help = "How well the moving agents circle their centre together, from 0 to 1.",
     .isDefault = true,
     .isShare = true,
     .number = milling},
    {.name = "nearest_neighbour",
     .unit = "length",
     .help = "How far agents are from the closest other, on average.",
     .isDefault = true,
     .number = nearestNeighbour},
    {.name = "clusters",
     .help = "How many linked sets of agents there are; a lone agent is one.",
     .isDefault = true,
     .number = [](const MetricSubject& of) { return Reading(of.flock.clusterSizes().size()); }},
    {.name = "speed",
     .unit = "length/time",
     .help = "How fast agents move, on average.",
     .isDefault = true,
     .number =
         [](const MetricSubject& of) {
             return of.flock.isEmpty() ? Reading() : meanSpeed(of.flock.agents(), of.workers);
         }},
    {.name = "centre_x",
     .unit = "length",
     .help = "The x of the agents' centre.",
     .averaging = Averaging::Coordinate,
     .number = centreOn<0>},
    {.name = "centre_y",
     .unit = "length",
     .help = "The y of the agents' centre.",
     .averaging = Averaging::Coordinate,
     .axis = 1,
     .number = centreOn<1>},
    {.name = "centre_z",
     .unit = "length",
     .help = "The z of the agents' centre; 0 in a flat world.",
     .averaging = Averaging::Coordinate,
     .axis = 2,
     .number = centreOn<2>},
    {.name = "heading",
     .unit = "degrees",
     .help = "Where the mean heading points, anticlockwise from +x.",
     .averaging = Averaging::Direction,
     .number = headingAngle},
    {.name = "births",
     .unit = "agents",
     .help = "Agents born, released or added by sources since the start.",
     .scope = MetricScope::Run,
     .number = [](const MetricSubject& of) { return Reading(of.state.births); }},
    {.name = "deaths",
     .unit = "agents",
     .help = "Agents that have died or been removed since the start.",
     .scope = MetricScope::Run,
     .number = [](const MetricSubject& of) { return Reading(of.state.deaths); }},
    {.name = "dropped_births",
     .unit = "agents",
     .help = "Births lost since the start because the world was full.",
     .scope = MetricScope::Run,
     .number = [](const MetricSubject& of) { return Reading(of.state.droppedBirths); }},
    {.name = "frontness",
     .help = "The group's mean rank along the flock's heading: 0 last, 1 first.",
     .scope = MetricScope::Group,
     .isShare = true,
     .number = [](const MetricSubject& of) { return of.everyone.frontness(*of.group); }},
    {.name = "count",
     .unit = "agents",
     .help = "Agents inside the zone or, for an exit, all that it has removed.",
     .scope = MetricScope::Zone,
     .isDefault = true,
     .number
     = [](const MetricSubject& of) { return of.zones.count(*of.zone, of.state, of.workers); }},
    {.name = "flow",
     .unit = "agents/time",
     .help = "The rate at which the exit removed agents since the last sample.",
     .scope = MetricScope::Exit,
     .averaging = Averaging::Rate,
     .number = [](const MetricSubject& of) { return of.zones.flow(*of.zone); }},
    {.name = "speed_distribution",
     .help = "The share of the agents that move no faster than each speed.",
     .shape = MetricShape::Curve,
     .histogramOf = "speed",
     .table = speedDistribution},
    {.name = "nearest_neighbour_distribution",
     .help = "The share of the agents that have another within each distance.",
     .shape = MetricShape::Curve,
     .histogramOf = "nearest_neighbour",
     .table = neighbourDistribution},
});

} // namespace

std::span<const MetricDefinition> metricRegistry()
{
    return builtInMetrics;
}

} // namespace volery
