#pragma once

#include "volery/geometry/shapes/shape.h"
#include "volery/geometry/world.h"

#include <memory>
#include <optional>

namespace volery {

class CompiledWalls;
class ShapeSet;
class Solids;
class WallMask;
class WallTree;

/// A solid disc, or a ball in 3D.
struct Obstacle {
    Vec3 centre;
    double radius = 0;
    std::optional<int> group; ///< Solid for this group alone.
    bool operator==(const Obstacle&) const = default;
};

/// Everything that an agent can run into, in world coordinates.
struct Layout {
    World world;
    Contact contact = Contact::Reflect;
    std::vector<Shape> walls;
    std::vector<Obstacle> obstacles;
    std::vector<Shape> exits;
    Vec3 origin; ///< What agents' positions are measured from; zero unless the edges are open.
    // Which of the walls and obstacles a ramp drives, in rising order. Work on the others can be
    // kept from step to step.
    std::vector<int> rampedWalls;
    std::vector<int> rampedObstacles;
    bool operator==(const Layout&) const = default;
};

/// What rounding to floats has left out of an agent's position and velocity.
struct Remainder {
    Vec3f position;
    Vec3f velocity;
};

/// Where one step's travel ends.
struct Travel {
    enum class Fate { Alive, Removed, Exited };

    Vec3f position;
    Vec3f velocity;
    Fate fate = Fate::Alive;
    int exit = 0;        ///< Index into `Layout::exits`, if the agent left by one.
    Remainder remainder; ///< Zero unless the travel set out with one.
};

/// A layout compiled for exact queries. Immutable, so threads and snapshots share it. Positions
/// are as agents store them: floats, measured from the layout's origin.
class Terrain {
public:
    /// Reuses what it can of `previous`, with the same result.
    explicit Terrain(Layout layout, const Terrain* previous = nullptr);
    ~Terrain();

    const Layout& layout() const { return layout_; }

    // Its parts, for code that deals with many agents at once.
    const Solids& solids() const { return *solids_; }
    const ShapeSet& exits() const { return *exits_; }
    const WallMask& wallMask() const;
    const WallTree& wallTree() const;

    /// True when there is nothing but the world's edges to run into.
    bool isBare() const;

    /// Moves an agent from a free position along `velocity * dt`, through edges, walls, obstacles
    /// and exits. A survivor ends at a free position. If it met nothing, that is exactly `position
    /// + velocity * dt` in float arithmetic. It stops at its sixteenth contact, reflecting edges
    /// included. With a `remainder` it makes for the exact end of its step, and what is then
    /// rounded away is returned. It still sets out from `position`, which is known to be free.
    Travel move(const Vec3f& position, const Vec3f& velocity, float dt, int group,
                const std::optional<Remainder>& remainder = std::nullopt) const;

    /// The sum over walls within `range` of `1 - distance / range`, directly away from each one's
    /// closest point. Walls that touch count as one, and reflecting edges are a wall too; in
    /// 3D every wall touches them. Closest points of one wall that tie share its push.
    Vec3 push(const Vec3f& position, double range) const;

    /// Inside the world (0 <= x < span, unless its edges are open) and clear of everything solid.
    bool isFree(const Vec3f& position, int group) const;

    /// `position` itself if it is free; nothing if the world has no free space. A position outside
    /// the world is first wrapped or clamped into it.
    std::optional<Vec3f> nearestFree(const Vec3f& position, int group) const;

    /// The distance to the nearest surface of a wall, or of an obstacle that is solid for all
    /// groups; `limit` if that is less. Within something solid it may be that distance, or 0 or
    /// less.
    double clearance(const Vec3f& position, double limit) const;

    /// A quick test that may err towards true: could a wall, obstacle or exit lie within `range`?
    bool isNear(const Vec3f& position, double range) const;

    /// Whether a wall lies on the straight way from `position` to `position + offset`, which may
    /// cross a wrapped edge.
    bool blocksSight(const Vec3f& position, const Vec3f& offset) const;

    /// Whether `position` is in or close to the box round all walls and obstacles.
    bool isAmongSolids(const Vec3f& position) const;

private:
    Layout layout_;
    std::unique_ptr<const CompiledWalls> walls_;
    std::unique_ptr<const Solids> solids_;
    std::unique_ptr<const ShapeSet> exits_;
};

} // namespace volery
