#include "volery/geometry/walls/solids.h"

#include "volery/geometry/edges.h"

namespace volery {

Solids::Solids(const Layout& layout)
    : Solids(layout,
             std::make_shared<const ShapeSet>(layout.walls, layout.world, flat(layout.origin)))
{
}

Solids::Solids(const Layout& layout, std::shared_ptr<const ShapeSet> walls)
    : world_(layout.world)
    , walls_(std::move(walls))
    , obstacles_(layout)
{
}

double Solids::clearance(const Vec3& point, int group, double limit) const
{
    const Box near = Box::around(flat(point), limit);
    double least = limit;
    walls_->index().forEach(near, [&](int piece) {
        const Convex& body = walls_->piece(piece).body;
        least = std::min(least, proximity(body, flat(point)).distance - roundingError(body));
    });
    obstacles_.forEach(near, group, [&](const Ball& ball) {
        least = std::min(least, proximity(ball, point).distance - roundingError(ball));
    });
    return least;
}

bool Solids::isFree(const Vec3f& position, int group) const
{
    const Vec3 point = widened(position);
    return isInside(world_, position) && clearance(point, group, roundingError(0)) > 0
        && !walls_->encloses(flat(point));
}

std::optional<Hit<3>> Solids::firstHit(const Vec3& from, const Vec3& way, int group, double margin,
                                       double limit) const
{
    std::optional<Hit<3>> first;
    const auto consider = [&](const Hit<3>& hit) {
        if (dot(hit.normal, way) < 0) {
            first = hit;
            limit = hit.share;
        }
    };
    walls_->forEachHit(flat(from), flat(way), margin, limit, [&](int, const Hit<2>& hit) {
        consider({hit.share, lifted(hit.normal)});
    });
    const Box pathBounds = Box::between(flat(from), flat(from + way * limit)).padded(margin);
    obstacles_.forEach(pathBounds, group, [&](const Ball& ball) {
        if (const auto hit = approach(ball, from, way, margin, limit))
            consider(*hit);
    });
    return first;
}

} // namespace volery
