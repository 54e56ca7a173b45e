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

struct Terrain::Compiled {
    Compiled(Layout source, const Compiled* previous)
        : layout(std::move(source))
        , walls(layout, previous ? &previous->walls : nullptr, previous ? previous->layout : layout)
        , solids(layout, walls.shapes())
        , exits(layout.exits, layout.world, flat(layout.origin))
        , bare(layout.walls.empty() && layout.obstacles.empty() && layout.exits.empty())
    {
    }

    Layout layout;
    CompiledWalls walls;
    Solids solids;
    ShapeSet exits;
    bool bare;
};

Terrain::Terrain(Layout layout, const Terrain* previous)
    : compiled_(std::make_unique<Compiled>(std::move(layout),
                                           previous ? previous->compiled_.get() : nullptr))
{
}

Terrain::~Terrain() = default;

const Layout& Terrain::layout() const
{
    return compiled_->layout;
}

const Solids& Terrain::solids() const
{
    return compiled_->solids;
}

const ShapeSet& Terrain::exits() const
{
    return compiled_->exits;
}

const WallMask& Terrain::wallMask() const
{
    return compiled_->walls.mask();
}

const WallTree& Terrain::wallTree() const
{
    return compiled_->walls.repulsion().tree();
}

bool Terrain::isBare() const
{
    return compiled_->bare;
}

Travel Terrain::move(const Vec3f& position, const Vec3f& velocity, float dt, int group,
                     const std::optional<Remainder>& remainder) const
{
    const auto& [layout, walls, solids, exits, bare] = *compiled_;
    const World& world = layout.world;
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
        if (!passesNear(solids.walls(), start, stop) && !solids.obstacles().index().any(reach)
            && !exits.mayOverlap(reach))
            return arrival(target, end);
    } else if (bare && world.edges == Edges::Wrap) {
        const Vec3 inside = wrapped(world, end);
        return arrival(clamped(world, inside), inside);
    }
    Stride stride{position, target, velocity, group};
    if (remainder)
        stride.remainder = arrival(target, end).remainder;
    return traceCollisions(stride, solids, exits, layout.contact);
}

Vec3 Terrain::push(const Vec3f& position, double range) const
{
    return compiled_->walls.repulsion().at(widened(position), range);
}

bool Terrain::isFree(const Vec3f& position, int group) const
{
    return compiled_->solids.isFree(position, group);
}

std::optional<Vec3f> Terrain::nearestFree(const Vec3f& position, int group) const
{
    return Evictor(compiled_->solids).nearestFree(position, group);
}

double Terrain::clearance(const Vec3f& position, double limit) const
{
    constexpr int noGroup = -1;
    const Solids& solids = compiled_->solids;
    double least = limit;
    forEachImage(solids.world(), widened(position), limit, [&](const Vec3& image) {
        least = std::min(least, solids.clearance(image, noGroup, limit));
    });
    return least;
}

bool Terrain::isNear(const Vec3f& position, double range) const
{
    const Solids& solids = compiled_->solids;
    const Vec2 point = flat(widened(position));
    bool near = false;
    forEachImage(solids.world(), point, range, [&](const Vec2& image) {
        const Box box = Box::around(image, range);
        near = near || solids.mayOverlap(box) || compiled_->exits.mayOverlap(box);
    });
    return near || solids.walls().encloses(point);
}

bool Terrain::blocksSight(const Vec3f& position, const Vec3f& offset) const
{
    return meetsWall(compiled_->solids, widened(position), widened(position) + widened(offset));
}

bool Terrain::isAmongSolids(const Vec3f& position) const
{
    const Box box = compiled_->solids.bounds();
    const Vec2 point = flat(widened(position));
    return !box.isEmpty()
        && box.padded(magnitude(box.size()) / 16 + 16 * skin(point)).contains(point);
}

} // namespace volery
