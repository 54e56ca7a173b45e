#pragma once

#include "volery/engine/agents.h"
#include "volery/geometry/world.h"

#include <algorithm>

namespace volery {

/// Divides space into cells so that agents within a radius are in nearby cells. Cells are a radius
/// high and deep, and a quarter of one wide; a line is the cells that differ only in x.
///
/// When space has more cells than the agents warrant, an axis is folded: cells a whole number of
/// folds apart share an index. Far-off agents then turn up as candidates and are masked by their
/// distance, so memory follows the agents and neither a stray nor a vast world coarsens the grid.
class CellGrid {
public:
    struct Axis {
        double scale = 0; ///< Cells per unit of length.
        int cells = 1;    ///< A power of two if folded.
        int reach = 1;    ///< How many cells away a neighbour can be.
        bool folded = false;
        bool cyclic = false; ///< Whether the last cell borders on the first.

        int cellOf(float coordinate) const
        {
            const double cell = coordinate * scale;
            if (!folded)
                return std::min(static_cast<int>(cell), cells - 1);
            const double bounded = std::max(-0x1p62, std::min(cell, 0x1p62));
            const auto whole = static_cast<std::int64_t>(bounded);
            return static_cast<int>((static_cast<double>(whole) > bounded ? whole - 1 : whole)
                                    & (cells - 1));
        }
    };

    CellGrid() = default;
    CellGrid(const World& world, float radius, const Agents& agents);

    const Axis& axis(int index) const { return axes_[index]; }
    int cellCount() const { return axes_[0].cells * axes_[1].cells * axes_[2].cells; }
    int firstCellOfLine(int y, int z) const { return (z * axes_[1].cells + y) * axes_[0].cells; }

    /// Writes the cells of the agents in rows `begin` to `end` to the same rows of `cells`.
    void locate(const Agents& agents, int begin, int end, int* cells) const;

private:
    std::array<Axis, 3> axes_;
};

} // namespace volery
