#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/world.h"

namespace volery {

/// Where agents can be, seen from above.
inline Box footprint(const World& world)
{
    return world.edges == Edges::Open ? Box::everywhere() : Box{{}, flat(widened(world.span()))};
}

/// Whether 0 <= x < span on each axis, or the edges are open.
inline bool isInside(const World& world, const Vec3f& position)
{
    const Vec3f span = world.span();
    const auto fits = [&](int axis) { return position[axis] >= 0 && position[axis] < span[axis]; };
    return world.edges == Edges::Open
        || (fits(0) && fits(1) && (world.dimensions() == 2 || fits(2)));
}

/// The same place in the world's first period, if the edges wrap.
Vec3 wrapped(const World& world, Vec3 point);

/// The closest stored position that is inside the world.
Vec3f clamped(const World& world, const Vec3& point);

/// Where a straight way leaves the world.
struct Departure {
    double share = 0; ///< Of the way.
    int axis = 0;
    double edge = 0; ///< The coordinate there: 0 or the span.
};

std::optional<Departure> departure(const World& world, const Vec3& from, const Vec3& to);

/// Moves a way whose start has reached a wrapped edge to the opposite one.
void carryAcross(const World& world, const Departure& departure, Vec3& from, Vec3& to);

/// Calls `visit` with `point` and, if the edges wrap, with each of its copies in the neighbouring
/// periods that is within `range` of the world on every axis.
template <int D, typename Visit>
void forEachImage(const World& world, const Vector<double, D>& point, double range,
                  const Visit& visit)
{
    const Vec3 span = widened(world.span());
    std::array<int, 3> first{};
    std::array<int, 3> last{};
    for (int axis = 0; world.edges == Edges::Wrap && axis < std::min(D, world.dimensions());
         ++axis) {
        first[axis] = point[axis] + range >= span[axis] ? -1 : 0;
        last[axis] = point[axis] <= range ? 1 : 0;
    }
    std::array<int, 3> periods{};
    for (periods[2] = first[2]; periods[2] <= last[2]; ++periods[2]) {
        for (periods[1] = first[1]; periods[1] <= last[1]; ++periods[1]) {
            for (periods[0] = first[0]; periods[0] <= last[0]; ++periods[0]) {
                visit(Vector<double, D>::of(
                    [&](int axis) { return point[axis] + periods[axis] * span[axis]; }));
            }
        }
    }
}

} // namespace volery
