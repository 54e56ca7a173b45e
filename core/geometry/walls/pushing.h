#pragma once

#include "volery/geometry/walls/obstacle_set.h"
#include "volery/geometry/walls/wall_motion.h"

namespace volery {

/// An agent while walls push it. Only its last position is rounded to floats.
struct PushedAgent {
    enum class Fate { Alive, Removed, Exited, Crushed };

    Vec3 position;
    int group = 0;
    Fate fate = Fate::Alive;
    int exit = 0; ///< Index into `Layout::exits`, if it was pushed into one.
};

/// Pushes agents before moving walls and obstacles, without friction, along whatever else is there.
class WallPusher {
public:
    /// `before` is where `motion` starts from. Both must outlive it.
    WallPusher(const Terrain& before, const WallMotion& motion);

    /// Whether `stage` may move an agent at `point`. A quick test that may err towards true.
    static bool mayReach(const MotionStage& stage, const Vec3& point);

    /// Takes a living agent from the start of `stage` to its end.
    void push(const MotionStage& stage, PushedAgent& agent) const;

    /// Rounds a living agent's position at the end of the last stage.
    void settle(const MotionStage& last, PushedAgent& agent) const;

private:
    class Push;

    const Terrain& terrain_;
    const WallMotion& motion_;
    ObstacleSet fixedObstacles_;
};

} // namespace volery
