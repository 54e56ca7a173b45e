#include "widgets/scene/depth_cues.h"

#include "volery/engine/compiled_scenario.h"
#include "widgets/scene/layers.h"

#include <algorithm>
#include <numeric>

namespace volery {

namespace {

/// By the flock's spread and not its extremes, so that one stray does not flatten it.
Range depthsOf(const Scene& scene)
{
    const int count = scene.state.agents.count;
    if (scene.state.agents.dimensions == 2 || count == 0)
        return {};
    double sum = 0;
    double squares = 0;
    for (int row = 0; row < count; ++row) {
        const double depth = scene.camera.nearness(scene.state.position(row));
        sum += depth;
        squares += depth * depth;
    }
    const double mean = sum / count;
    const double deviation = std::sqrt(std::max(squares / count - mean * mean, 0.0));
    // A sheet seen face on has no depth to make much of.
    const double reach = std::max(1.7 * deviation, 0.05 * scene.camera.width());
    return {mean - reach, mean + reach};
}

} // namespace

DepthCues::DepthCues(const Scene& scene)
    : scene_(scene)
    , depths_(depthsOf(scene))
{
}

double DepthCues::nearness(const Vec3& point) const
{
    if (depths_.max <= depths_.min)
        return 1;
    return std::clamp((scene_.camera.nearness(point) - depths_.min) / (depths_.max - depths_.min),
                      0.0, 1.0);
}

double DepthCues::opacity(const Vec3& point) const
{
    return std::min(0.25 + nearness(point), 1.0) * (isBehindWall(point) ? 0.3 : 1);
}

double DepthCues::size(const Vec3& point) const
{
    const bool isFromAbove = depths_.max > depths_.min && !scene_.camera.hasPerspective;
    return isFromAbove ? 0.65 + 0.55 * nearness(point) : 1;
}

std::vector<int> DepthCues::rowsInOrder() const
{
    const int count = scene_.state.agents.count;
    std::vector<int> rows(count);
    if (depths_.max <= depths_.min) {
        std::iota(rows.begin(), rows.end(), 0);
        return rows;
    }
    constexpr int slices = 256;
    std::vector<std::uint8_t> sliceOf(count);
    std::array<int, slices + 1> starts{};
    for (int row = 0; row < count; ++row) {
        sliceOf[row] = std::uint8_t(nearness(scene_.state.position(row)) * (slices - 1));
        ++starts[sliceOf[row] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (int row = 0; row < count; ++row)
        rows[starts[sliceOf[row]]++] = row;
    return rows;
}

bool DepthCues::isBehindWall(const Vec3& point) const
{
    const Terrain& terrain = *scene_.state.compiled->terrain;
    if (!scene_.camera.hasPerspective || terrain.layout().walls.empty())
        return false;

    // Walls end, as drawn, where the line of sight leaves the world.
    const World& world = scene_.state.scenario->world;
    const Vec3 sight = scene_.camera.eye() - point;
    double share = 1;
    for (int axis = world.edges == Edges::Open ? 2 : 0; axis < 3; ++axis) {
        const Range ends = axis == 2 ? heightsShown(scene_) : Range{0, world.size[axis]};
        if (sight[axis] != 0)
            share = std::min(share,
                             ((sight[axis] > 0 ? ends.max : ends.min) - point[axis]) / sight[axis]);
    }
    return share > 0
        && terrain.blocksSight(rounded(point - scene_.state.origin),
                               rounded(sight * (0.999 * share)));
}

} // namespace volery
