#include "volery/engine/capacity.h"
#include "widgets/scene/depth_cues.h"
#include "widgets/scene/framing.h"
#include "widgets/scene/layers.h"

#include <algorithm>

namespace volery {

namespace {

// In pixels.
constexpr double longestDart = 26;
constexpr double shortestDart = 4.5;
constexpr double smallestSpeck = 0.6;
constexpr double speckOverField = 1.1;

constexpr double dartWidth = 0.62; ///< As a share of its length.
constexpr double mostMagnified = 3;

// Opacities.
constexpr double outOfFocus = 0.45;
constexpr double underArrows = 0.6;

/// Paints agents one by one.
class AgentPainter {
public:
    AgentPainter(Canvas& canvas, const Scene& scene, const DepthCues& cues)
        : canvas_(canvas)
        , scene_(scene)
        , cues_(cues)
        , usualLength_(dartLength(scene))
        , eye_(scene.camera.eye())
    {
    }

    void paint(int row) const
    {
        const FrameData& frameData = scene_.frameData;
        const Vec3 position = scene_.state.position(row);
        const auto seen = scene_.camera.project(position);
        if (!seen)
            return;
        const Colour colour = frameData.colouring->byRow[row];
        const double opacity = frameData.agentOpacity * focused(cues_.opacity(position), row);
        const double size
            = usualLength_ * cues_.size(position) * std::min(seen->magnification, mostMagnified);
        if (frameData.agentsAreSpecks) {
            const Colour brighter = mixed(colour, scene_.style.highlight, 0.6);
            canvas_.speck(seen->pixel, speckOverField, brighter.withOpacity(opacity));
        } else if (usualLength_ < shortestDart) {
            canvas_.speck(seen->pixel, std::max(size * 0.3, smallestSpeck),
                          colour.withOpacity(opacity));
        } else {
            canvas_.dart(seen->pixel, headingOnScreen(row, position), size, size * dartWidth,
                         colour.withOpacity(opacity));
        }
    }

private:
    /// The inspected agent's neighbours stand out, however far off; and so do a crowd's arrows.
    double focused(double opacity, int row) const
    {
        const Inspection* inspection = scene_.frameData.inspection.get();
        if (inspection == nullptr)
            return opacity;
        if (!inspection->isInFocus.empty())
            return inspection->isInFocus[row] ? 1 : opacity * outOfFocus;
        return scene_.frameData.request.view.showVectors ? opacity * underArrows : opacity;
    }

    /// A unit vector, foreshortened.
    Vec2 headingOnScreen(int row, const Vec3& position) const
    {
        const Camera& camera = scene_.camera;
        const Vec3 heading = widened(scene_.state.agents.heading[row]);
        if (!camera.hasPerspective)
            return {{heading.x(), -heading.y()}};
        const Vec3 sight = position - eye_;
        const Vec3 across = heading - sight * (dot(heading, camera.back) / dot(sight, camera.back));
        return unit(Vec2{{dot(across, camera.right), -dot(across, camera.up)}})
             * length(cross(heading, unit(sight)));
    }

    Canvas& canvas_;
    const Scene& scene_;
    const DepthCues& cues_;
    double usualLength_;
    Vec3 eye_;
};

/// Nearest first, and none without perspective.
std::vector<const Marker*> ballsOf(const Scene& scene)
{
    std::vector<const Marker*> balls;
    if (scene.camera.hasPerspective) {
        for (const Marker& marker : scene.state.scenario->markers)
            balls.push_back(&marker);
    }
    std::ranges::sort(balls, std::greater{},
                      [&](const Marker* ball) { return scene.camera.nearness(ball->position); });
    return balls;
}

} // namespace

// An agent is drawn as a dart, an arrowhead. Agents have no size, so darts take theirs from the
// world, and shrink gently in a crowd.
double dartLength(const Scene& scene)
{
    const Scenario& scenario = *scene.state.scenario;
    // The set-up's count rather than the population, so that the size is steady during a run.
    const double crowding = std::max(double(startPopulation(scenario)) / 400, 1.0);
    double side = std::sqrt(scenario.world.size.x() * scenario.world.size.y()) * scene.camera.scale;
    if (scenario.world.edges == Edges::Open) // Its size only frames the start.
        side = std::max(side, scene.camera.size.y());
    const double pixels = side / 62 / std::pow(crowding, 0.28);
    const double leastVisible = 4 / std::pow(crowding, 0.15);
    return std::clamp(pixels, leastVisible, longestDart) * scene.frameData.request.view.agentSize;
}

void paintAgents(Canvas& canvas, const Scene& scene)
{
    std::vector<const Marker*> balls = ballsOf(scene);
    const auto paintBallsUpTo = [&](double nearness) {
        for (; !balls.empty() && scene.camera.nearness(balls.back()->position) < nearness;
             balls.pop_back())
            paintMarkerBall(canvas, scene, *balls.back());
    };
    if (scene.frameData.agentOpacity > 0) {
        const DepthCues cues(scene);
        const AgentPainter painter(canvas, scene, cues);
        for (const int row : cues.rowsInOrder()) {
            if (!balls.empty())
                paintBallsUpTo(scene.camera.nearness(scene.state.position(row)));
            painter.paint(row);
        }
    }
    paintBallsUpTo(std::numeric_limits<double>::infinity());
}

void paintPickedAgent(Canvas& canvas, const Scene& scene)
{
    const auto row = rowOf(scene.picked, scene.state);
    const auto seen = row ? scene.camera.project(scene.state.position(*row)) : std::nullopt;
    if (!seen)
        return;
    const double radius = 0.7 * dartLength(scene) + 4;
    if (scene.frameData.field) // It may be as bright as the ring.
        canvas.stroke(seen->pixel, seen->pixel, radius + 2, scene.style.ground.withOpacity(0.7));
    paintCircle(canvas, seen->pixel, radius, scene.style.highlight);
}

} // namespace volery
