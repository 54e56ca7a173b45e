#pragma once

#include "widgets/scene/scene.h"

namespace volery {

/// Tells near agents from far ones in a 3D world. In a flat one, all are alike.
class DepthCues {
public:
    /// `scene` must outlive it.
    explicit DepthCues(const Scene& scene);

    /// From 0 at the back of the flock to 1 at its front.
    double nearness(const Vec3& point) const;

    /// Less for what is far away, or behind a wall.
    double opacity(const Vec3& point) const;

    /// Perspective gives sizes by itself; this is for the view from above.
    double size(const Vec3& point) const;

    /// Roughly from back to front.
    std::vector<int> rowsInOrder() const;

private:
    bool isBehindWall(const Vec3& point) const;

    const Scene& scene_;
    Range depths_; ///< Empty in a flat world.
};

} // namespace volery
