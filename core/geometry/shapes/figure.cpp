#include "volery/geometry/shapes/figure.h"

#include "volery/geometry/angle.h"

namespace volery {
namespace {

struct Placement {
    World world;
    Vec2 origin;

    Vec2 operator()(const Vec2& point) const
    {
        return Vec2::of([&](int axis) {
            const double size = world.size[axis];
            const bool onEdge
                = world.edges != Edges::Open && std::abs(point[axis] - size) <= roundingError(size);
            return onEdge ? world.span()[axis] : point[axis] - origin[axis];
        });
    }
};

Convex bodyOf(const Ellipse& ellipse, const Placement& place)
{
    const Vec2 turn = direction(ellipse.angle);
    const auto [minor, major] = std::minmax({ellipse.size.x() / 2, ellipse.size.y() / 2});
    const Vec2 axis = ellipse.size.x() >= ellipse.size.y() ? turn : perpendicular(turn);
    if (minor > roundingError(major))
        return Oval{place(ellipse.centre), axis, major, minor};
    return Capsule{place(ellipse.centre - axis * major), place(ellipse.centre + axis * major)};
}

Figure enclosure(std::vector<Ring> outline, const Placement& place)
{
    for (Ring& ring : outline)
        std::transform(ring.begin(), ring.end(), ring.begin(), place);
    Figure figure{.area = Area(outline)};
    for (const auto& [from, to] : figure.area->sides())
        figure.bodies.emplace_back(Capsule{from, to});
    return figure;
}

} // namespace

Figure figureOf(const Shape& shape, const World& world, const Vec2& origin)
{
    const Placement place{world, origin};
    if (const auto* circle = std::get_if<Circle>(&shape))
        return {{Capsule{place(circle->centre), place(circle->centre), circle->radius}}};
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return {{bodyOf(*ellipse, place)}};
    if (std::vector<Ring> outline = rings(shape, 0); !outline.empty())
        return enclosure(std::move(outline), place);

    Figure figure;
    for (const auto& [from, to, radius] : capsules(shape))
        figure.bodies.emplace_back(Capsule{place(from), place(to), radius});
    return figure;
}

} // namespace volery
