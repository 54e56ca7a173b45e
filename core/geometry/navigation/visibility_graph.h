#pragma once

#include "volery/geometry/navigation/partition.h"

namespace volery {

/// Whether no wall lies along `offset` from the free point `from`.
bool isClear(const Solids& solids, const Vec2& from, const Vec2& offset);

/// The same, for a way to a goal, which may lie on a wall's surface.
bool isClearUpTo(const Solids& solids, const Vec2& from, const Vec2& offset);

/// All that navigation needs to know of the walls, whatever the goal: the corners at which a
/// shortest way may bend, which of them see each other, and which may be seen from each cell.
/// Points are measured from the layout's origin.
class VisibilityGraph {
public:
    /// A corner, as it appears from somewhere else.
    struct VisibleCorner {
        int corner = 0;
        int period = 0; ///< Which copy of a wrapped world the other place is in. See `shift`.
    };

    struct Link : VisibleCorner {
        double length = 0;
    };

    struct VisibleCell {
        int cell = 0;
        int period = 0;
    };

    /// What can be seen from one point.
    struct VisibleSet {
        std::vector<Link> corners;      ///< In sight, along a line that a shortest way may take.
        std::vector<VisibleCell> cells; ///< Every one that is partly in sight, and perhaps more.
    };

    /// Obstacles and exits are not part of it. It copies from `previous` the visible sets that have
    /// not changed, which saves time and does not alter the result. It calls `reportProgress`.
    explicit VisibilityGraph(std::shared_ptr<const Terrain> terrain,
                             const VisibilityGraph* previous = nullptr);

    /// Whether one made from `layout` would be the same.
    bool suits(const Layout& layout) const;

    const Solids& solids() const { return solids_; }
    const std::vector<Corner>& corners() const { return corners_; }
    const Partition& partition() const { return partition_; }

    /// 9 if the edges wrap, for the world and the copies round it; else 1.
    int periods() const { return solids_.world().edges == Edges::Wrap ? 9 : 1; }

    /// From the world to one of its copies.
    Vec2 shift(int period) const { return shifts_[period]; }

    /// The period whose shift is the opposite.
    static int opposite(int period) { return std::array{0, 2, 1, 4, 3, 8, 7, 6, 5}[period]; }

    /// The corners from which a way may lead straight to `corner`. Each `period` is that of the
    /// link's own corner.
    std::span<const Link> linksTo(int corner) const { return links_[corner]; }

    /// The corners that a way from a point in `cell` may lead to first. Each `period` is that of
    /// the cell.
    std::span<const VisibleCorner> seenFrom(int cell) const { return seen_[cell]; }

    VisibleSet visibleFrom(const Vec2& point) const;

    /// For a corner of some other wall. It is quick, and may list corners that are out of sight.
    VisibleSet roughlyVisibleFrom(const Corner& corner) const;

private:
    class Scan;
    class Reuse;

    /// Many short lists in one block.
    template <typename T>
    struct Lists {
        std::vector<T> items;
        std::vector<std::size_t> starts{0};

        std::span<const T> operator[](int list) const
        {
            return {items.data() + starts[list], items.data() + starts[list + 1]};
        }
        void close() { starts.push_back(items.size()); }
    };

    std::size_t shareOfLinks() const;
    void findSeen();

    std::shared_ptr<const Terrain> terrain_;
    const Solids& solids_;
    std::array<Vec2, 9> shifts_;
    std::vector<Corner> corners_;
    Partition partition_;
    Lists<Link> links_;               ///< By corner.
    Lists<VisibleCell> visibleCells_; ///< By corner.
    Lists<VisibleCorner> seen_;       ///< By cell.
};

} // namespace volery
