#include "volery/geometry/walls/layout_changes.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/transform.h"

#include <span>

namespace volery {
namespace {

/// Visits at least the things that only one of the lists has.
template <typename T, typename Visit>
void forEachUnmatched(std::span<const T> before, std::span<const T> after, const Visit& visit)
{
    if (before.size() > after.size())
        std::swap(before, after);
    // Things are mostly changed in their place, or else added or removed in one run.
    const std::size_t front = std::ranges::mismatch(before, after).in1 - before.begin();
    const std::size_t added = after.size() - before.size();
    std::ranges::for_each(after.subspan(front, added), visit);
    for (std::size_t index = front; index < before.size(); ++index) {
        if (before[index] != after[index + added]) {
            visit(before[index]);
            visit(after[index + added]);
        }
    }
}

} // namespace

bool haveSameWalls(const Layout& a, const Layout& b)
{
    return a.world == b.world && a.origin == b.origin && a.walls == b.walls;
}

std::vector<Box> changedPlaces(const Layout& before, const Layout& after)
{
    constexpr std::size_t mostBoxes = 8;
    if (before.world != after.world || before.origin != after.origin)
        return {Box::everywhere()};

    const World& world = after.world;
    const Vec2 origin = flat(after.origin);
    std::vector<Box> boxes;
    const auto note = [&](const Box& exact) {
        if (exact.isEmpty())
            return;
        const Box box = exact.padded(0x1p-18 * magnitude(exact) + 0x1p-36 * magnitude(origin));
        const auto near
            = std::ranges::find_if(boxes, [&](const Box& other) { return other.overlaps(box); });
        if (near != boxes.end())
            *near = near->united(box);
        else if (boxes.size() == mostBoxes)
            boxes.back() = boxes.back().united(box);
        else
            boxes.push_back(box);
    };
    forEachUnmatched<Shape>(before.walls, after.walls, [&](const Shape& wall) {
        const Box box = bounds(wall);
        note({box.low - origin, box.high - origin});
    });
    forEachUnmatched<Obstacle>(before.obstacles, after.obstacles, [&](const Obstacle& obstacle) {
        const Vec2 centre = flat(wrapped(world, obstacle.centre - after.origin));
        forEachImage(world, centre, obstacle.radius + 0x1p-18 * magnitude(world.size),
                     [&](const Vec2& image) { note(Box::around(image, obstacle.radius)); });
    });
    return boxes;
}

} // namespace volery
