#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/geometry/shapes/geos.h"

namespace volery {

/// Boolean operations, by GEOS. Points are snapped to a fine decimal lattice, on which the
/// operations always succeed and sides that differ by a rounding error meet.
class Lattice {
public:
    using Patch = geos::Geometry; ///< An area on the lattice.

    /// For shapes within `bounds`.
    explicit Lattice(const Box& bounds);

    double spacing() const;
    Vec2 snapped(const Vec2& point) const { return fromLattice(toLattice(point)); }

    Patch filled(const std::vector<Ring>& rings, FillRule rule,
                 SnapRounding snapping = SnapRounding::On) const;
    Patch covered(const Shape& shape) const;
    Patch covered(std::span<const Shape> shapes) const;
    Patch grown(const Patch& patch, double margin) const;
    static Patch difference(const Patch& patch, const Patch& cutter);
    static Patch intersection(const Patch& patch, const Patch& other);

    double area(const Patch& patch) const;

    /// Without the slivers that snapping leaves, and in order from left to right.
    std::vector<Polygon> polygons(const Patch& patch) const;

private:
    Vec2 toLattice(const Vec2& point) const;
    Vec2 fromLattice(const Vec2& point) const;

    /// For points, or for rings of them.
    template <typename T>
    std::vector<T> toLattice(std::vector<T> all) const
    {
        for (T& each : all)
            each = toLattice(std::move(each));
        return all;
    }

    Polygon fromLattice(Polygon polygon) const;

    // The spacing is their ratio. Both are whole powers of ten, which doubles hold exactly.
    double units_ = 1;
    double steps_ = 1;
};

} // namespace volery
