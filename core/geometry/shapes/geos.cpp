#include "volery/geometry/shapes/geos.h"

#include <stdexcept>

namespace volery::geos {
namespace {

struct Session {
    Session()
    {
        GEOSContext_setErrorMessageHandler_r(
            handle,
            [](const char* message, void* self) { static_cast<Session*>(self)->failure = message; },
            this);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { GEOS_finish_r(handle); }

    GEOSContextHandle_t handle = GEOS_init_r();
    std::string failure;
};

Session& session()
{
    thread_local Session instance;
    return instance;
}

GEOSCoordSequence* sequence(std::span<const Vec2> points)
{
    static_assert(sizeof(Vec2) == 2 * sizeof(double));
    return GEOSCoordSeq_copyFromBuffer_r(context(), points.front().components.data(),
                                         static_cast<unsigned>(points.size()), 0, 0);
}

std::vector<GEOSGeometry*> released(std::vector<Geometry> geometries)
{
    std::vector<GEOSGeometry*> pointers;
    pointers.reserve(geometries.size());
    for (Geometry& geometry : geometries)
        pointers.push_back(geometry.release());
    return pointers;
}

} // namespace

GEOSContextHandle_t context()
{
    return session().handle;
}

Geometry owned(GEOSGeometry* geometry)
{
    if (geometry == nullptr)
        throw std::runtime_error("The shapes could not be combined: " + session().failure);
    return Geometry(geometry);
}

Geometry chain(std::span<const Vec2> points)
{
    return make(GEOSGeom_createLineString_r, sequence(points));
}

Geometry polygon(const std::vector<Ring>& rings)
{
    std::vector<Geometry> loops;
    for (Ring ring : rings) {
        ring.push_back(ring.front());
        loops.push_back(make(GEOSGeom_createLinearRing_r, sequence(ring)));
    }
    std::vector<GEOSGeometry*> parts = released(std::move(loops));
    return make(GEOSGeom_createPolygon_r, parts.front(), parts.data() + 1,
                static_cast<unsigned>(parts.size() - 1));
}

Geometry collection(std::vector<Geometry> members)
{
    std::vector<GEOSGeometry*> parts = released(std::move(members));
    return make(GEOSGeom_createCollection_r, GEOS_GEOMETRYCOLLECTION, parts.data(),
                static_cast<unsigned>(parts.size()));
}

std::vector<Vec2> pointsOf(const GEOSGeometry* geometry)
{
    std::vector<Vec2> points(GEOSGetNumCoordinates_r(context(), geometry));
    if (!points.empty())
        GEOSCoordSeq_copyToBuffer_r(context(), GEOSGeom_getCoordSeq_r(context(), geometry),
                                    points.front().components.data(), 0, 0);
    return points;
}

std::vector<const GEOSGeometry*> polygonsIn(const GEOSGeometry* geometry)
{
    const int type = GEOSGeomTypeId_r(context(), geometry);
    if (type == GEOS_POLYGON && GEOSisEmpty_r(context(), geometry) == 0)
        return {geometry};
    std::vector<const GEOSGeometry*> found;
    if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION)
        return found;
    for (int i = 0; i < GEOSGetNumGeometries_r(context(), geometry); ++i) {
        const auto inner = polygonsIn(GEOSGetGeometryN_r(context(), geometry, i));
        found.insert(found.end(), inner.begin(), inner.end());
    }
    return found;
}

std::vector<Ring> ringsOf(const GEOSGeometry* polygon)
{
    std::vector<Ring> rings{pointsOf(GEOSGetExteriorRing_r(context(), polygon))};
    for (int i = 0; i < GEOSGetNumInteriorRings_r(context(), polygon); ++i)
        rings.push_back(pointsOf(GEOSGetInteriorRingN_r(context(), polygon, i)));
    for (Ring& ring : rings)
        ring.pop_back();
    return rings;
}

} // namespace volery::geos
