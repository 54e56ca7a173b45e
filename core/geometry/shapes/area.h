#pragma once

#include "volery/geometry/box_tree.h"
#include "volery/geometry/shapes/outline.h"

#include <span>

namespace volery {

/// What lies inside rings of straight sides.
class Area {
public:
    struct Side {
        Vec2 from;
        Vec2 to;

        /// The other coordinate of its point that is at `level` on `axis`.
        double across(int axis, double level) const
        {
            const double share = (level - from[axis]) / (to[axis] - from[axis]);
            return from[1 - axis] + share * (to[1 - axis] - from[1 - axis]);
        }
    };

    struct Crossing {
        double across = 0;
        int sense = 0; ///< 1 where the side runs along the axis, and -1 against it.
        auto operator<=>(const Crossing&) const = default;
    };

    explicit Area(const std::vector<Ring>& rings);

    const std::vector<Side>& sides() const { return sides_; }
    Box bounds() const { return tree_.bounds(); }

    /// By the even-odd rule. A point on a side may count either way.
    bool contains(const Vec2& point) const;

    /// Where the sides cross the line that is at `level` on `axis`, in order along it. The
    /// result holds until this thread's next call, so that a source zone allocates nothing.
    std::span<const Crossing> crossings(int axis, double level) const;

private:
    enum class Cell : char { Outside, Inside, Crossed };

    /// Whether an odd number of sides cross the level line from `point` rightward to `limit`.
    bool isOddUpTo(const Vec2& point, double limit) const;

    void chartCells();
    int cellOf(double coordinate, int axis) const;
    double middleOf(int cell, int axis) const;

    std::vector<Side> sides_;
    BoxTree tree_;

    // A square grid over an area of many sides, so that a line need go only as far as a cell that
    // no side crosses.
    int cellsAcross_ = 0;
    Vec2 cellsPerUnit_;
    std::vector<Cell> cells_;
};

} // namespace volery
