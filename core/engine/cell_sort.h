#pragma once

#include "volery/engine/cell_grid.h"
#include "volery/engine/workers.h"

namespace volery {

/// Columns that are known to hold one value throughout, which a sort need not move.
struct Alike {
    bool groups = false;
    bool births = false; ///< Birth times and lifetimes.
};

/// A stable counting sort of agents by cell. It has one right answer, so threads may share it out
/// in any way.
class CellSort {
public:
    /// Reorders `agents`. `spare` is given their shape, and is left holding anything.
    void sort(Agents& agents, Agents& spare, const CellGrid& grid, Alike alike,
              const Workers& workers);

    /// Puts `agents` back in the order that they had before the last sort.
    void undo(Agents& agents, Agents& spare) const;

    /// The first sorted row of each cell, and then the number of rows.
    std::span<const int> starts() const { return starts_; }

private:
    struct ChunkSummary {
        int lowestCell = 0;
        int highestCell = 0;
    };

    void summarise(const Agents& agents, const CellGrid& grid, int chunk, int begin, int end);
    void shareOutCells(int parts, int rows, int cells);
    std::pair<int, int> orderCells(int lowCell, int endCell, int rows);

    std::vector<int> cells_; ///< By unsorted row.
    std::vector<int> order_; ///< For each sorted row, the unsorted one.
    std::vector<int> starts_;
    std::vector<ChunkSummary> chunks_;
    std::vector<int> firstCellOfPart_;
};

} // namespace volery
