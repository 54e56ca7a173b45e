#pragma once

#include "volery/geometry/walls/terrain.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace volery {

/// The cells of a field, and how walls part them. A cell is on the side of a wall that its centre
/// is on. Cells are numbered as a field's values are, and points are as agents store them.
class FieldGrid {
public:
    /// The column and row of each of a cell's neighbours, from its own. Opposites are four apart.
    static constexpr std::array<std::array<int, 2>, 8> neighbours{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

    /// A cell that a wall or an edge of the world separates from some of its neighbours.
    struct BoundaryCell {
        int column = 0;
        std::uint8_t blocked = 0; ///< A bit for each of `neighbours`.
    };

    struct Axis {
        int cells = 1;
        float origin = 0; ///< Where points are measured from.
        float span = 1;
        float scale = 1; ///< Cells per unit of length.

        /// -1 outside the world.
        int cellOf(float coordinate) const
        {
            const float place = coordinate + origin;
            const bool inside = place >= 0 && place < span;
            const int cell = static_cast<int>((inside ? place : 0) * scale);
            return inside ? std::min(cell, cells - 1) : -1;
        }
    };

    /// Keeps what still holds of `previous`, a grid of as many columns and rows.
    FieldGrid(int columns, int rows, std::shared_ptr<const Terrain> terrain,
              const FieldGrid* previous = nullptr);

    const Axis& axis(int index) const { return axes_[index]; }
    int columns() const { return axes_[0].cells; }
    int rows() const { return axes_[1].cells; }
    int cellCount() const { return columns() * rows(); }
    bool wraps() const { return wraps_; }
    const Terrain& terrain() const { return *terrain_; }

    /// The longer side of a cell.
    float cellSize() const { return 1 / std::min(axes_[0].scale, axes_[1].scale); }
    Vec3f centre(int cell) const;

    /// Whatever the walls; -1 outside the world.
    int cellUnder(float x, float y) const
    {
        const int column = axes_[0].cellOf(x);
        const int row = axes_[1].cellOf(y);
        return (column | row) < 0 ? -1 : row * columns() + column;
    }

    /// The cell that a free point belongs to: the one under it or, if a wall hides that one's
    /// centre, the nearest neighbour in sight. -1 if there is none.
    int cellAt(const Vec3f& point) const
    {
        const int cell = cellUnder(point.x(), point.y());
        return cell < 0 || ground(cell) == Ground::Clear ? cell : cellInSight(point, cell);
    }

    /// As `cellAt` for the point at `offset` from a free `position`; -1 if it is behind a wall.
    int cellSeen(const Vec3f& position, const Vec3f& offset) const;

    /// -1 beyond an edge that does not wrap.
    int neighbour(int cell, int direction) const;

    /// Whether both cells are free, with no wall between their centres.
    bool isLinked(int cell, int direction) const;

    bool hasSolids() const { return !ground_.empty(); }

    /// Whether its centre is in a wall, or in an obstacle that is solid for all groups. Such a cell
    /// is emptied when it becomes so, and should be left empty.
    bool isSolid(int cell) const { return ground(cell) >= Ground::Solid; }
    int freeCellCount() const { return freeCells_; }

    /// From left to right. Solid cells with none but solid neighbours may be left out.
    std::span<const BoundaryCell> boundaryCellsIn(int row) const
    {
        return {boundary_.data() + firstBoundary_[row], boundary_.data() + firstBoundary_[row + 1]};
    }

private:
    enum class Ground : std::uint8_t { Clear, NearSolid, Solid, AmongSolid };
    class CellClassifier;

    Ground ground(int cell) const { return ground_.empty() ? Ground::Clear : ground_[cell]; }
    Vec3f pointAt(double column, double row) const;
    int cellInSight(const Vec3f& point, int under) const;

    std::shared_ptr<const Terrain> terrain_;
    std::array<Axis, 2> axes_;
    bool wraps_;
    std::vector<Ground> ground_; ///< Empty if nothing is solid.
    int freeCells_;
    std::vector<BoundaryCell> boundary_;
    std::vector<int> firstBoundary_;
};

} // namespace volery
