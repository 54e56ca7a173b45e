#pragma once

#include "volery/geometry/navigation/corners.h"

namespace volery {

/// The plane cut into cells that hold a few corners and walls each. Their number depends only on
/// the walls, and they can be visited from near to far.
class Partition {
public:
    /// A line inside a wall, so that nothing is seen through it.
    struct Occluder {
        Vec2 from;
        Vec2 to;
        bool operator==(const Occluder&) const = default;
    };

    struct Cell {
        std::vector<int> corners;
        std::vector<Occluder> occluders; ///< Only their parts in the cell.

        /// A quick test that may err towards false: is there a wall along `offset` from `point`?
        bool blocks(const Vec2& point, const Vec2& offset) const
        {
            return std::ranges::any_of(occluders, [&](const Occluder& occluder) {
                const Vec2 from = occluder.from - point;
                const Vec2 to = occluder.to - point;
                return cross(offset, from) * cross(offset, to) < 0
                    && cross(from, to) * cross(from - offset, to - offset) < 0;
            });
        }
    };

    Partition(const Solids& solids, std::span<const Corner> corners);

    const std::vector<Cell>& cells() const { return cells_; }
    int cellAt(const Vec2& point) const;

    /// A cell that the same cuts lead to in two partitions.
    struct Match {
        int own = 0;
        int other = 0;
        Box box;
    };
    std::vector<Match> matchesWith(const Partition& other) const;

    /// Calls `visit` with each cell whose box is `wanted`, in the order in which any ray from `eye`
    /// meets them. `wanted` must also accept any box that encloses one that it accepts.
    template <typename Wanted, typename Visit>
    void forEachFrom(const Vec2& eye, const Wanted& wanted, const Visit& visit,
                     int number = 0) const
    {
        const Node& node = nodes_[number];
        if (!wanted(node.box))
            return;
        if (node.cell >= 0)
            return visit(node.cell);
        const bool isLowNearer = eye[node.axis] < node.level;
        forEachFrom(eye, wanted, visit, isLowNearer ? number + 1 : node.high);
        forEachFrom(eye, wanted, visit, isLowNearer ? node.high : number + 1);
    }

private:
    /// Nodes lie in depth-first order, so the lower half of one is the next node.
    struct Node {
        Box box;
        double level = 0;
        int axis = 0;
        int high = 0;
        int cell = -1; ///< Unless it is cut in two.
    };

    /// A corner, or the middle of an occluder.
    struct Site {
        Vec2 point;
        int corner = -1;
    };

    void build(const Box& box, std::span<Site> sites, const std::vector<Occluder>& occluders);

    std::vector<Node> nodes_;
    std::vector<Cell> cells_;
};

} // namespace volery
