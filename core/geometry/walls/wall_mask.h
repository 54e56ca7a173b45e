#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/world.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

namespace volery {

class ShapeSet;

/// A fine grid with a bit for each cell that the surface of a wall may pass through. It tells most
/// agents in a few instructions that their step meets no wall.
class WallMask {
public:
    using Point = std::array<float, 2>;

    /// The cells under a box: some bits of a word in each of several rows.
    struct Window {
        int bottom = 0; ///< Where the lowest word starts, in bytes.
        int top = 0;
        std::uint32_t bits = 0;
    };

    /// Where the cells lie. The outermost have no end, and no wall in the world reaches into them.
    struct Grid {
        Point corner{};
        Point lastCell{};
        float cellsPerUnit = 0;
        int rowBytes = 1;
        int full = 0; ///< Where a word with every bit set starts.

        int cellOf(float coordinate, int axis) const
        {
            const float place = (coordinate - corner[axis]) * cellsPerUnit;
            return static_cast<int>(std::min(lastCell[axis], std::max(0.F, place)));
        }

        /// Without a branch, so that a loop over agents is vectorised.
        Window windowBetween(const Point& from, const Point& to) const
        {
            constexpr int widest = 24; // what a word still holds when it starts within a byte
            const int left = cellOf(std::min(from[0], to[0]), 0);
            const int width = cellOf(std::max(from[0], to[0]), 0) - left;
            const int bottom = cellOf(std::min(from[1], to[1]), 1);
            const int top = cellOf(std::max(from[1], to[1]), 1);
            const bool fits = std::max(width, top - bottom) <= widest;
            return {fits ? bottom * rowBytes + (left >> 3) : full,
                    fits ? top * rowBytes + (left >> 3) : full,
                    ((2U << std::min(width, widest)) - 1) << (left & 7)};
        }
    };

    /// `fewer` is a mask of the first of the walls, to add the rest to. The cells then differ from
    /// those of a fresh mask. That changes no run, since `Terrain::move` has the last word.
    WallMask(const ShapeSet& walls, const World& world, const WallMask* fewer);

    const Grid& grid() const { return grid_; }

    /// A quick test that may err towards true: could a step within `window`, from a free point to
    /// another in the world, meet a wall?
    bool mayHinder(const Window& window) const
    {
        // Most steps span one row or two, and which it is could not be predicted.
        std::uint32_t bits = wordAt(window.bottom) | wordAt(window.top);
        for (int start = window.bottom + grid_.rowBytes; start < window.top;
             start += grid_.rowBytes)
            bits |= wordAt(start);
        return (bits & window.bits) != 0;
    }

private:
    std::uint32_t wordAt(int start) const
    {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes_[start], sizeof word);
        return word;
    }

    void layOut(const ShapeSet& walls, const World& world, const Box& bounds);
    void chooseCells(const Box& area, double side);
    void mark(const Vec2& from, const Vec2& to, double radius);

    Grid grid_;
    std::vector<std::uint8_t> bytes_;
    Box bounds_; ///< It has room for walls within these, and for so many pieces.
    int mostPieces_ = 0;
    int marked_ = 0;
    double margin_ = 0; ///< It covers an agent's skin, and the rounding in `cellOf`.
};

} // namespace volery
