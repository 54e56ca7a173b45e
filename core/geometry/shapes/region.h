#pragma once

#include "volery/geometry/shapes/shape.h"
#include "volery/geometry/world.h"

#include <functional>
#include <memory>

namespace volery {

/// A shape prepared as a place to be in: a zone, or where a group starts. World coordinates.
class Region {
public:
    Region(const Shape& shape, const World& world);

    /// The whole world.
    explicit Region(const World& world);

    bool contains(const Vec3& point) const;

    /// One try at a uniformly random point of the region, from numbers in [0, 1). A try may miss,
    /// but a thin or huge shape still hits often, and a shape without area (a point, a line) gives
    /// points on itself. Parts beyond the edges of a bounded world are left out.
    std::optional<Vec3> sample(const std::function<double()>& uniform) const;

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

} // namespace volery
