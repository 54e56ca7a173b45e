// Jones (2010). The paper shows pictures, so these are our own measures of what they show.

#include "study.h"
#include "trail.h"
#include "trials.h"

#include <fmt/core.h>

namespace volery::validation {
namespace {

const Field& trailAt(Runner& runner, std::int64_t step)
{
    readingsAt(runner, step);
    return runner.state().fields.at(0);
}

std::string pictureOf(const Field& trail)
{
    std::string text;
    for (int cell = 0; const float value : trail.values)
        text += fmt::format("{:.2f}{}", value, ++cell % trail.columns == 0 ? '\n' : ' ');
    return text;
}

/// The mean mesh width at each of `steps`. The first seed's last trail becomes the picture `name`.
std::vector<double> meshWidths(Results& results, const std::string& name,
                               const std::vector<std::string>& changes,
                               const std::vector<int>& steps, int seeds)
{
    const auto runs = overSeeds(example("physarum-mesh", changes), seeds, {}, [&](Runner& runner) {
        std::vector<Field> trails;
        trails.reserve(steps.size());
        for (const int step : steps)
            trails.push_back(trailAt(runner, step));
        return trails;
    });
    results.data[name] = pictureOf(runs.front().back());

    std::vector<double> widths;
    widths.reserve(steps.size());
    for (std::size_t index = 0; index < steps.size(); ++index)
        widths.push_back(meanOf(runs, [&](const auto& run) { return meshWidth(run[index]); }));
    return widths;
}

void widening(Results& results, int seeds)
{
    std::optional<double> before;
    for (const int distance : {3, 9, 15, 25}) {
        const double width = meshWidths(results, fmt::format("distance-{}", distance),
                                        {fmt::format("sensor_distance={}", distance)}, {500}, seeds)
                                 .back();
        results.findings.push_back(
            {fmt::format("Mesh width at step 500, sensor distance {}", distance),
             before ? "wider" : "", width, before});
        before = width * 1.1;
    }
}

/// Follows the mesh over time, and returns its last width.
double coarsened(Results& results, int agents, double angle, int seeds)
{
    const std::vector steps{250, 500, 1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000};
    const std::vector<double> widths = meshWidths(
        results, fmt::format("angle-{}-{}", agents, angle),
        {fmt::format("group.all.count={}", agents), fmt::format("sensor_angle={}", angle)}, steps,
        seeds);
    std::string& data = results.data[fmt::format("coarsening-{}-{}", agents, angle)];
    for (std::size_t index = 0; index < steps.size(); ++index)
        data += fmt::format("{} {:.2f}\n", steps[index], widths[index]);
    return widths.back();
}

/// A network that keeps branching at a narrow sensor angle stays finer than one at 45 degrees.
void branching(Results& results, int agents, const std::vector<double>& angles, int seeds)
{
    const double honeycomb = coarsened(results, agents, 45, seeds);
    for (const double angle : angles)
        results.findings.push_back(
            {fmt::format("{} agents: mesh width at step 8000, 45° over {}°", agents, angle),
             agents == 6000 && angle == 22.5 ? "coarser at 45°" : "",
             honeycomb / coarsened(results, agents, angle, seeds),
             agents == 2000 && angle == 15 ? std::optional(1.25) : std::nullopt});
}

/// The share of runs that end with a straight strand between the example's two markers.
double shareBridged(Results& results, const std::string& name,
                    const std::vector<std::string>& changes, int seeds)
{
    const Scenario scenario = example("physarum-bridge", changes);
    const std::vector<Field> trails = overSeeds(
        scenario, seeds, {}, [&](Runner& runner) { return trailAt(runner, scenario.steps); });
    for (int index = 0; index < std::min(seeds, 3); ++index)
        results.data[fmt::format("{}-{}", name, index + 1)] = pictureOf(trails[index]);

    return meanOf(trails, [&](const Field& trail) {
        return isBridged(trail, flat(scenario.markers.at(0).position),
                         flat(scenario.markers.at(1).position), 4);
    });
}

} // namespace

Results physarum(Effort effort)
{
    const bool full = effort == Effort::Full;
    Results results;
    widening(results, full ? 6 : 1);
    if (full) {
        branching(results, 6000, {22.5, 15}, 6);
        branching(results, 2000, {22.5, 15}, 6);
    } else {
        branching(results, 2000, {15}, 1);
    }

    const int seeds = full ? 12 : 1;
    const double fed = shareBridged(results, "bridge", {}, seeds);
    results.findings.push_back({"Share of runs with a straight bridge", "joined", fed, 0.9});
    const double unfed
        = shareBridged(results, "unfed", {"marker.0.strength=0", "marker.1.strength=0"}, seeds);
    results.findings.push_back({"The same without food", "", unfed, {}, 0.1});
    return results;
}

} // namespace volery::validation
