#pragma once

#include "volery/geometry/shapes/shape_set.h"
#include "volery/geometry/walls/obstacle_set.h"

namespace volery {

/// How far from a surface an agent turns back: two to four steps between floats at `point`, which
/// leaves room to round its position.
template <int D>
double skin(const Vector<double, D>& point)
{
    return magnitude(point) * 0x1p-22;
}

/// What agents cannot enter: the walls, and the obstacles of their group.
class Solids {
public:
    explicit Solids(const Layout& layout);

    /// `walls` must be those of `layout`.
    Solids(const Layout& layout, std::shared_ptr<const ShapeSet> walls);

    const World& world() const { return world_; }
    const ShapeSet& walls() const { return *walls_; }
    const ObstacleSet& obstacles() const { return obstacles_; }

    /// Round them all.
    Box bounds() const { return walls_->index().bounds().united(obstacles_.index().bounds()); }

    /// A quick test, for a box with a free point in it, that may err towards true.
    bool mayOverlap(const Box& box) const
    {
        return walls_->index().any(box) || obstacles_.index().any(box);
    }

    /// The distance from `point` to the nearest surface, or `limit` if that is less. It is 0 or
    /// less on a surface and within a convex body, but takes no notice of being inside a polygon.
    double clearance(const Vec3& point, int group, double limit) const;

    bool isFree(const Vec3f& position, int group) const;

    /// Where `from + share * way` first heads into the layer of `margin` round something solid, at
    /// a share up to `limit`.
    std::optional<Hit<3>> firstHit(const Vec3& from, const Vec3& way, int group, double margin,
                                   double limit = 1) const;

private:
    World world_;
    std::shared_ptr<const ShapeSet> walls_;
    ObstacleSet obstacles_;
};

} // namespace volery
