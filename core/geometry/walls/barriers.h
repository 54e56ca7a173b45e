#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// The walls and obstacles that a covered agent may not cross on its way out: all but some.
class Barriers {
public:
    struct Exceptions {
        std::vector<int> walls; ///< Sorted, as `balls` is.
        std::vector<const Ball*> balls;
        int group = 0;
        auto operator<=>(const Exceptions&) const = default;
    };

    /// `solids` must outlive it.
    Barriers(const Solids& solids, Exceptions exceptions);

    /// Whether one of them lies on a straight way, which may cross wrapped edges.
    bool block(Vec3 from, const Vec3& way) const;

    /// The covered points at height `z` where a shortest way may turn round one of them.
    std::vector<Vec3> turningPoints(double z) const;

private:
    bool excepts(int wall) const { return std::ranges::binary_search(exceptions_.walls, wall); }
    bool excepts(const Ball& ball) const
    {
        return std::ranges::binary_search(exceptions_.balls, &ball);
    }

    const Solids& solids_;
    Exceptions exceptions_;
};

} // namespace volery
