#pragma once

#include "volery/geometry/box_index.h"
#include "volery/geometry/shapes/convex.h"
#include "volery/geometry/walls/terrain.h"

namespace volery {

/// A layout's obstacles, as balls measured from its origin. One that reaches over a wrapped edge
/// comes back in at the other.
class ObstacleSet {
public:
    explicit ObstacleSet(const Layout& layout);

    const BoxIndex& index() const { return index_; }

    /// Visits the balls that are solid for `group` and may overlap `box`, perhaps more than once.
    template <typename Visit>
    void forEach(const Box& box, int group, const Visit& visit) const
    {
        index_.forEach(box, [&](int item) {
            if (members_[item].group.value_or(group) == group)
                visit(members_[item].ball);
        });
    }

private:
    struct Member {
        Ball ball;
        std::optional<int> group;
    };

    std::vector<Member> members_;
    BoxIndex index_;
};

} // namespace volery
