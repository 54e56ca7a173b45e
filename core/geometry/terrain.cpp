#include "volery/geometry/terrain.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/eviction.h"
#include "volery/geometry/repulsion.h"
#include "volery/geometry/sweep.h"

namespace volery {

struct Terrain::Compiled {
    explicit Compiled(Layout source)
        : layout(std::move(source))
        , solids(layout)
        , exits(layout.exits, layout.world, flat(layout.origin))
        , repulsion(solids.walls(), layout.world)
        , bare(layout.walls.empty() && layout.obstacles.empty() && layout.exits.empty())
    {
    }

    Layout layout;
    Solids solids;
    ShapeSet exits;
    Repulsion repulsion;
    bool bare;
};

Terrain::Terrain(Layout layout)
    : compiled_(std::make_unique<Compiled>(std::move(layout)))
{
}

Terrain::~Terrain() = default;

const Layout& Terrain::layout() const
{
    return compiled_->layout;
}

bool Terrain::isBare() const
{
    return compiled_->bare;
}

Travel Terrain::move(const Vec3f& position, const Vec3f& velocity, float dt, int group) const
{
    const auto& [layout, solids, exits, repulsion, bare] = *compiled_;
    const World& world = layout.world;
    const Vec3f target = position + velocity * dt;
    const Vec3 end = widened(target);
    if (!std::isfinite(end.x() + end.y() + end.z()))
        return {position, velocity};

    if (isInside(world, target)) {
        const Vec2 start = flat(widened(position));
        // A square round the start costs no branch on the heading, which could not be predicted.
        const Box reach = Box::around(start, magnitude(flat(end) - start) + skin(start));
        if (!solids.mayOverlap(reach) && !exits.mayOverlap(reach))
            return {target, velocity};
    } else if (bare && world.edges == Edges::Wrap) {
        return {clamped(world, wrapped(world, end)), velocity};
    }
    return sweep({position, target, velocity, group}, solids, exits, layout.contact);
}

Vec3 Terrain::push(const Vec3f& position, double range) const
{
    return compiled_->repulsion.at(widened(position), range);
}

bool Terrain::isFree(const Vec3f& position, int group) const
{
    return compiled_->solids.isFree(position, group);
}

std::optional<Vec3f> Terrain::nearestFree(const Vec3f& position, int group) const
{
    return evict(compiled_->solids, position, group);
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
    if (!near)
        solids.walls().forEachEnclosing(point, [&](int) { near = true; });
    return near;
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
