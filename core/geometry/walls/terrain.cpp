#include "volery/geometry/walls/terrain.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/walls/collision.h"
#include "volery/geometry/walls/compiled_walls.h"
#include "volery/geometry/walls/eviction.h"
#include "volery/geometry/walls/repulsion.h"

namespace volery {
namespace {

/// Whether the path comes within twice the margin at which `Terrain::move` would turn back.
bool passesNear(const ShapeSet& walls, const Vec2& from, const Vec2& to)
{
    const double margin = 2 * skin(from) + 8192 * roundingError(magnitude(to - from));
    return walls.index().any(Box::between(from, to).padded(margin), [&](int piece) {
        return approach(walls.piece(piece).body, from, to - from, margin).has_value();
    });
}

} // namespace

Terrain::Terrain(Layout layout, const Terrain* previous)
    : layout_(std::move(layout))
    , walls_(std::make_unique<CompiledWalls>(layout_, previous ? previous->walls_.get() : nullptr,
                                             previous ? previous->layout_ : layout_))
    , solids_(std::make_unique<Solids>(layout_, walls_->shapes()))
    , exits_(std::make_unique<ShapeSet>(layout_.exits, layout_.world, flat(layout_.origin)))
{
}

Terrain::~Terrain() = default;

const WallMask& Terrain::wallMask() const
{
    return walls_->mask();
}

const WallTree& Terrain::wallTree() const
{
    return walls_->repulsion().tree();
}

bool Terrain::isBare() const
{
    return layout_.walls.empty() && layout_.obstacles.empty() && layout_.exits.empty();
}

Travel Terrain::move(const Vec3f& position, const Vec3f& velocity, float dt, int group,
                     const std::optional<Remainder>& remainder) const
{
    const World& world = layout_.world;
    const Vec3 end = remainder
                       ? widened(position) + (widened(remainder->position) + widened(velocity) * dt)
                       : widened(position + velocity * dt);
    const Vec3f target = rounded(end);
    if (!std::isfinite(magnitude(widened(target)) + end.x() + end.y() + end.z()))
        return {position, velocity};

    const auto arrival = [&](const Vec3f& stored, const Vec3& exact) {
        Travel travel{stored, velocity};
        if (remainder)
            travel.remainder = {rounded(exact - widened(stored)), remainder->velocity};
        return travel;
    };

    if (isInside(world, target)) {
        const Vec2 start = flat(widened(position));
        const Vec2 stop = flat(widened(target));
        const Box reach = reachOf(start, stop);
        if (!passesNear(solids_->walls(), start, stop) && !solids_->obstacles().index().any(reach)
            && !exits_->mayOverlap(reach))
            return arrival(target, end);
    } else if (isBare() && world.edges == Edges::Wrap) {
        const Vec3 inside = wrapped(world, end);
        return arrival(clamped(world, inside), inside);
    }
    Stride stride{position, target, velocity, group};
    if (remainder)
        stride.remainder = arrival(target, end).remainder;
    return traceCollisions(stride, *solids_, *exits_, layout_.contact);
}

Vec3 Terrain::push(const Vec3f& position, double range) const
{
    return walls_->repulsion().at(widened(position), range);
}

bool Terrain::isFree(const Vec3f& position, int group) const
{
    return solids_->isFree(position, group);
}

std::optional<Vec3f> Terrain::nearestFree(const Vec3f& position, int group) const
{
    return Evictor(*solids_).nearestFree(position, group);
}

double Terrain::clearance(const Vec3f& position, double limit) const
{
    constexpr int noGroup = -1;
    double least = limit;
    forEachImage(layout_.world, widened(position), limit, [&](const Vec3& image) {
        least = std::min(least, solids_->clearance(image, noGroup, limit));
    });
    return least;
}

bool Terrain::isNear(const Vec3f& position, double range) const
{
    const Vec2 point = flat(widened(position));
    bool near = false;
    forEachImage(layout_.world, point, range, [&](const Vec2& image) {
        const Box box = Box::around(image, range);
        near = near || solids_->mayOverlap(box) || exits_->mayOverlap(box);
    });
    return near || solids_->walls().encloses(point);
}

bool Terrain::blocksSight(const Vec3f& position, const Vec3f& offset) const
{
    return meetsWall(*solids_, widened(position), widened(position) + widened(offset));
}

bool Terrain::isAmongSolids(const Vec3f& position) const
{
    const Box box = solids_->bounds();
    const Vec2 point = flat(widened(position));
    return !box.isEmpty()
        && box.padded(magnitude(box.size()) / 16 + 16 * skin(point)).contains(point);
}

} // namespace volery
