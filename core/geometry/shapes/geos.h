#pragma once

#include "volery/geometry/shapes/outline.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <span>

// GEOS's C interface, with ownership and exceptions.

namespace volery::geos {

/// This thread's.
GEOSContextHandle_t context();

struct Destroy {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

/// Takes over what GEOS returned. Throws std::runtime_error, with its reason, if that is null.
Geometry owned(GEOSGeometry* geometry);

/// Calls a function of GEOS that makes a geometry.
template <typename Function, typename... Arguments>
Geometry make(Function function, Arguments... arguments)
{
    return owned(function(context(), arguments...));
}

/// Of two points or more.
Geometry chain(std::span<const Vec2> points);

/// Of rings with three points or more, the outer one first.
Geometry polygon(const std::vector<Ring>& rings);

Geometry collection(std::vector<Geometry> members);

/// Of a point, chain or ring. A ring's first point comes again at its end.
std::vector<Vec2> pointsOf(const GEOSGeometry* geometry);

/// The polygons in `geometry`, which still owns them.
std::vector<const GEOSGeometry*> polygonsIn(const GEOSGeometry* geometry);

/// Of a polygon, the outer one first.
std::vector<Ring> ringsOf(const GEOSGeometry* polygon);

} // namespace volery::geos
