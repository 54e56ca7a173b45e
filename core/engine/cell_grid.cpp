#include "volery/engine/cell_grid.h"

#include "volery/engine/bulk.h"

#include <bit>

namespace volery {
namespace {

constexpr std::array<int, 3> cellsPerRadius{4, 1, 1};

/// How many cells span the world when agents have no neighbours. Cells are wide and low, so that
/// each touches few rows of a field.
constexpr std::array<int, 3> idleCells{16, 128, 1};

using Counts = std::array<double, 3>;

double product(const Counts& counts)
{
    return counts[0] * counts[1] * counts[2];
}

/// Powers of two that cover the bulk of the flock on each axis, or as much of it as `budget`
/// allows.
Counts foldedCounts(const Agents& agents, const Counts& cellSizes, double budget)
{
    Counts counts{1, 1, 1};
    for (int axis = 0; axis < agents.dimensions; ++axis) {
        const double covering = 1.25 * bulkOf(agents, axis).width / cellSizes[axis];
        counts[axis] = std::bit_ceil(static_cast<unsigned>(std::min(covering, budget))
                                     + 2 * cellsPerRadius[axis]);
    }
    while (product(counts) > budget)
        *std::ranges::max_element(counts) /= 2;
    return counts;
}

} // namespace

CellGrid::CellGrid(const World& world, float radius, const Agents& agents)
{
    // Cells are found in double precision, so this margin covers all rounding in a kernel's
    // offsets.
    const Vec3f span = world.span();
    const double reach = radius * (1 + 0x1p-20);
    const double budget = std::max(256.0, 2.0 * agents.count);
    const bool open = world.edges == Edges::Open;

    Counts sizes{1, 1, 1};
    Counts fitting{1, 1, 1};
    for (int axis = 0; axis < agents.dimensions; ++axis) {
        sizes[axis]
            = radius > 0 ? reach / cellsPerRadius[axis] : double{span[axis]} / idleCells[axis];
        fitting[axis] = std::clamp(std::floor(span[axis] / sizes[axis]), 1.0, 0x1p40);
    }
    const Counts affordable
        = open || product(fitting) > budget ? foldedCounts(agents, sizes, budget) : fitting;

    for (int index = 0; index < agents.dimensions; ++index) {
        Axis& axis = axes_[index];
        axis.reach = cellsPerRadius[index];
        axis.folded = open || affordable[index] < fitting[index];
        axis.cyclic = axis.folded || world.edges == Edges::Wrap;
        axis.cells = static_cast<int>(axis.folded ? affordable[index] : fitting[index]);

        // A whole number of folds, so that the world's edge falls on a fold's edge.
        const double across = std::floor(fitting[index] / axis.cells) * axis.cells;
        axis.scale = open ? 1 / sizes[index] : across / span[index];
    }
}

void CellGrid::locate(const Agents& agents, int begin, int end, int* cells) const
{
    std::fill(cells + begin, cells + end, 0);
    for (int index = agents.dimensions - 1; index >= 0; --index) {
        const Axis axis = axes_[index];
        const float* coordinates = agents.position.axes[index].data();
        for (int row = begin; row < end; ++row)
            cells[row] = cells[row] * axis.cells + axis.cellOf(coordinates[row]);
    }
}

} // namespace volery
