#pragma once

#include "volery/geometry/box_index.h"
#include "volery/geometry/walls/moving_body.h"
#include "volery/geometry/walls/terrain.h"

namespace volery {

/// A part of a step, over which the moving walls and obstacles change linearly.
struct MotionStage {
    struct Member {
        MovingBody body;
        std::optional<int> group;     ///< Solid for this group alone.
        std::optional<int> outlineOf; ///< The polygon or rectangle that it is a side of.
    };

    std::vector<Member> members;
    BoxIndex index; ///< Of all that each member passes over.

    /// Whether a member is within `margin` of `point` at `time`, or an outline encloses it.
    bool covers(const Vec3& point, int group, double time, double margin) const;
};

/// How ramps take the walls and obstacles of one layout to their places in the next. Everything is
/// measured from the first one's origin, and lies in its world.
class WallMotion {
public:
    /// The layouts must outlive it. They list the same walls and obstacles.
    WallMotion(const Layout& before, const Layout& after);

    /// None if nothing moves. There are several if something turns or goes far round the world.
    int stageCount() const { return stageCount_; }
    MotionStage stage(int number) const;

    bool movesWall(int wall) const { return std::ranges::binary_search(walls_, wall); }

    /// The first layout with no walls or exits, and only the obstacles that stay as they are.
    Layout fixedObstacles() const;

private:
    void addWall(int wall, double begin, double end, MotionStage& stage) const;
    void addObstacle(int obstacle, double begin, double end, MotionStage& stage) const;

    const Layout& before_;
    const Layout& after_;
    std::vector<int> walls_; ///< Those that move, in order. Likewise `obstacles_`.
    std::vector<int> obstacles_;
    int stageCount_ = 0;
};

} // namespace volery
