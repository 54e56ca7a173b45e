#pragma once

#include "volery/behaviour/work.h"
#include "volery/engine/cell_sort.h"

namespace volery {

/// The batches of one chunk, each with the rows that may hold its neighbours.
struct ChunkPlan {
    std::vector<BatchPlan> batches;
    std::vector<Candidates> candidates;
};

/// For agents that perceive no others, and so need not be sorted.
void planWithoutNeighbours(int begin, int end, int lanes, ChunkPlan& plan);

/// Sorts agents in space, and tells each batch where to look for neighbours.
class Neighbourhood {
public:
    /// Reorders `agents`. `spare` is given their shape, and is left holding anything.
    void sort(Agents& agents, Agents& spare, const World& world, float radius, Alike alike,
              const Workers& workers);

    /// Puts `agents` back in the order that they had.
    void undo(Agents& agents, Agents& spare) const { sort_.undo(agents, spare); }

    /// Cuts rows `begin` to `end` of the sorted agents into batches of at most `lanes`. A batch's
    /// candidates include every neighbour of its agents, and no row twice.
    void plan(const Agents& agents, int begin, int end, int lanes, ChunkPlan& plan) const;

private:
    CellGrid grid_;
    CellSort sort_;
    bool wraps_ = false;
};

} // namespace volery
