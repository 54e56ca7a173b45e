#pragma once

#include "volery/geometry/vector.h"

namespace volery {

enum class Edges { Wrap, Reflect, Remove, Open };

/// What becomes of an agent that meets a wall or an obstacle.
enum class Contact { Reflect, Slide, Remove };

/// The space that agents move in: from 0 to `size` on each axis, with y up.
struct World {
    Vec3 size{1200, 800, 0}; ///< z is 0 in 2D.
    Edges edges = Edges::Wrap;

    int dimensions() const { return size.z() > 0 ? 3 : 2; }

    /// The size rounded to floats, as positions are. This is the exact period of a wrapped world.
    Vec3f span() const { return rounded(size); }

    /// From `from` to `to`, the shortest way if the edges wrap.
    Vec3 offset(const Vec3& from, const Vec3& to) const
    {
        Vec3 result = to - from;
        for (int axis = 0; edges == Edges::Wrap && axis < dimensions(); ++axis) {
            const double period = span()[axis];
            if (std::abs(result[axis]) > period / 2)
                result[axis] = std::remainder(result[axis], period);
        }
        return result;
    }

    bool operator==(const World&) const = default;
};

} // namespace volery
