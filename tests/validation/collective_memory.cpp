// Couzin, Krause, James, Ruxton and Franks (2002), Fig. 4, and the same experiment in 2D.

#include "study.h"
#include "trials.h"

#include <fmt/core.h>

namespace volery::validation {
namespace {

enum class Way { Up, Down };

/// The group while the example's ramp holds one orientation radius.
struct Level {
    Way way = Way::Up;
    double radius = 0;
    double polarisation = 0;
    double milling = 0;
    double cohesion = 0;
};

using Loop = std::vector<Level>;

Loop loopOf(Runner& runner)
{
    const Scenario& scenario = runner.setUp();
    const std::vector<Ramp::Point>& points = scenario.ramps.at(0).points;
    Loop loop;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const std::vector<double> means = settledMeans(
            runner, index + 1 < points.size() ? points[index + 1].step : scenario.steps);
        const bool falling = index > 0 && points[index].value < points[index - 1].value;
        loop.push_back(
            {falling ? Way::Down : Way::Up, points[index].value, means[0], means[1], means[2]});
    }
    return loop;
}

Loop meanLoop(const std::string& name, int seeds)
{
    const std::vector<Loop> loops
        = overSeeds(example(name), seeds, {"polarisation", "milling", "cohesion"}, loopOf);
    Loop mean = loops.front();
    for (std::size_t index = 0; index < mean.size(); ++index) {
        for (const auto metric : {&Level::polarisation, &Level::milling, &Level::cohesion})
            mean[index].*metric
                = meanOf(loops, [&](const Loop& loop) { return loop[index].*metric; });
    }
    return mean;
}

template <typename Predicate>
Level firstLevel(const Loop& loop, Way way, const Predicate& holds)
{
    const auto found = std::ranges::find_if(
        loop, [&](const Level& level) { return level.way == way && holds(level); });
    return found != loop.end() ? *found : Level{way, NAN, NAN, NAN, NAN};
}

/// `radius` lies inside the loop, and `switchedAt` is where the published group became polarised.
void assess(Results& results, const std::string& space, const Loop& loop, double radius,
            const std::optional<std::string>& switchedAt)
{
    const auto add = [&](const std::string& subject, const std::string& published, double value,
                         std::optional<double> atLeast, std::optional<double> atMost) {
        results.findings.push_back(
            {space + ": " + subject, switchedAt ? published : "", value, atLeast, atMost});
    };
    const auto isInside = [&](const Level& level) { return level.radius == radius; };
    const Level up = firstLevel(loop, Way::Up, isInside);
    const Level down = firstLevel(loop, Way::Down, isInside);
    const std::string rising = fmt::format(" at radius {}, going up", radius);
    const std::string falling = fmt::format(" at radius {}, coming down", radius);

    add("polarisation at radius 1", "a swarm", loop.front().polarisation, {}, 0.35);
    add("milling at radius 1", "a swarm", loop.front().milling, {}, 0.35);
    add("polarisation" + rising, "a mill", up.polarisation, {}, 0.4);
    add("milling" + rising, "a mill", up.milling, 0.6, {});
    add("polarisation" + falling, "polarised", down.polarisation, 0.7, {});
    add("milling" + falling, "polarised", down.milling, {}, 0.3);

    const auto isPolarised = [](const Level& level) { return level.polarisation > 0.5; };
    add("first radius with polarisation over 0.5, going up", switchedAt.value_or(""),
        firstLevel(loop, Way::Up, isPolarised).radius, {}, {});
    add("first radius with polarisation under 0.5, coming down", "",
        firstLevel(loop, Way::Down, std::not_fn(isPolarised)).radius, {}, {});
    add("share in the largest cluster, at its lowest", "",
        std::ranges::min(loop, {}, &Level::cohesion).cohesion, 0.9, {});
}

/// Two blocks, up and down, which share the top level.
std::string dataOf(const Loop& loop)
{
    std::string text = "# radius polarisation milling\n";
    const Level* const top = &*std::ranges::max_element(loop, {}, &Level::radius);
    for (const Level& level : loop) {
        const std::string line
            = fmt::format("{} {:.4f} {:.4f}\n", level.radius, level.polarisation, level.milling);
        text += &level == top ? fmt::format("{0}\n\n{0}", line) : line;
    }
    return text;
}

} // namespace

Results collectiveMemory(Effort effort)
{
    const Loop solid = meanLoop("hysteresis-3d", effort == Effort::Full ? 16 : 2);
    const Loop flat = meanLoop("hysteresis-2d", effort == Effort::Full ? 16 : 1);

    Results results{.data = {{"hysteresis-3d", dataOf(solid)}, {"hysteresis-2d", dataOf(flat)}}};
    assess(results, "3D", solid, 2, "about 2.5 to 3.25");
    assess(results, "2D", flat, 5, std::nullopt);
    return results;
}

} // namespace volery::validation
