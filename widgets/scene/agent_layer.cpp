#include "widgets/scene/colouring.h"
#include "widgets/scene/scene.h"

#include <algorithm>

namespace volery {

namespace {

// In pixels.
constexpr double longestDart = 26;
constexpr double shortestDart = 4.5;
constexpr double smallestSpeck = 0.6;

constexpr double dartWidth = 0.62; ///< As a share of its length.

/// Agents have no size, so darts take theirs from the world, and shrink gently in a crowd.
double dartLength(const Scene& scene)
{
    const Scenario& scenario = *scene.state.scenario;
    // The set-up's count rather than the population, so that the size is steady during a run.
    double count = 0;
    for (const Group& group : scenario.groups)
        count += double(std::max(group.count, std::ssize(group.agents)));
    const double crowding = std::max(count / 400, 1.0);
    const double side = std::sqrt(scenario.world.size.x() * scenario.world.size.y());
    const double pixels = side / 62 / std::pow(crowding, 0.28) * scene.camera.scale;
    const double leastVisible = 4 / std::pow(crowding, 0.15);
    return std::clamp(pixels, leastVisible, longestDart);
}

/// The heights between which agents go from far to near.
Range depthRange(const State& state)
{
    const World& world = state.scenario->world;
    if (world.edges != Edges::Open || state.agents.count == 0)
        return {0, world.size.z()};
    const auto [low, high]
        = std::ranges::minmax(std::span(state.agents.position.axes[2]).first(state.agents.count));
    return {low, high};
}

} // namespace

void paintAgents(Canvas& canvas, const Scene& scene)
{
    const Agents& agents = scene.state.agents;
    const Colouring colouring(scene.state, scene.colourBy, scene.style);
    const double usualLength = dartLength(scene);
    const Range depth = agents.dimensions == 3 ? depthRange(scene.state) : Range{};

    for (int row = 0; row < agents.count; ++row) {
        Colour colour = colouring(row);
        double size = usualLength;
        if (depth.max > depth.min) {
            const double nearness = std::clamp(
                (agents.position[row].z() - depth.min) / (depth.max - depth.min), 0.0, 1.0);
            colour = colour.withOpacity(0.3 + 0.7 * nearness);
            size *= 0.65 + 0.55 * nearness;
        }

        const Vec2 centre = scene.camera.toScreen(flat(scene.state.position(row)));
        if (usualLength < shortestDart) {
            canvas.speck(centre, std::max(size * 0.3, smallestSpeck), colour);
            continue;
        }
        // A dart that climbs or dives is foreshortened, but never to nothing.
        const Vec2 heading{{agents.heading[row].x(), -agents.heading[row].y()}};
        const double level = length(heading);
        const Vec2 along = level > 0 ? heading / level : Vec2{{1, 0}};
        canvas.dart(centre, along * (size * std::max(level, 0.5)), size * dartWidth, colour);
    }
}

} // namespace volery
