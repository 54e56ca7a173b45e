#include "volery/geometry/edges.h"

namespace volery {

Vec3 wrapped(const World& world, Vec3 point)
{
    for (int axis = 0; world.edges == Edges::Wrap && axis < world.dimensions(); ++axis) {
        const double period = world.span()[axis];
        const double rest = std::fmod(point[axis], period);
        point[axis] = rest < 0 ? rest + period : std::abs(rest);
    }
    return point;
}

Vec3f clamped(const World& world, const Vec3& point)
{
    Vec3f position = rounded(point);
    for (int axis = 0; world.edges != Edges::Open && axis < world.dimensions(); ++axis) {
        const float span = world.span()[axis];
        position[axis]
            = position[axis] < span ? std::max(0.0F, position[axis]) : std::nextafter(span, 0.0F);
    }
    return position;
}

std::optional<Departure> departure(const World& world, const Vec3& from, const Vec3& to)
{
    std::optional<Departure> first;
    for (int axis = 0; world.edges != Edges::Open && axis < world.dimensions(); ++axis) {
        const double way = to[axis] - from[axis];
        const double edge = way > 0 ? world.span()[axis] : 0;
        if (way == 0 || (way > 0 ? to[axis] < edge : to[axis] >= edge))
            continue;
        const double share = std::max(0.0, (edge - from[axis]) / way);
        if (!first || share < first->share)
            first = {share, axis, edge};
    }
    return first;
}

void carryAcross(const World& world, const Departure& departure, Vec3& from, Vec3& to)
{
    const double opposite = world.span()[departure.axis] - departure.edge;
    from[departure.axis] = opposite;
    to[departure.axis] += opposite - departure.edge;
}

} // namespace volery
