#include "volery/engine/neighbourhood.h"

namespace volery {
namespace {

/// Consecutive cells along one axis.
struct CellRange {
    int begin = 0;
    int end = 0;
    bool overSeam = false; ///< May be reached from the last cell to the first, or back.
};

/// The cells within reach of those from `first` to `last`, in rising order. Either may be empty.
std::array<CellRange, 2> stretchesAround(const CellGrid::Axis& axis, int first, int last)
{
    const int begin = first - axis.reach;
    const int end = last + axis.reach + 1;
    if (!axis.cyclic || (begin >= 0 && end <= axis.cells))
        return {{{std::max(begin, 0), std::min(end, axis.cells), false}}};
    if (end - begin >= axis.cells)
        return {{{0, axis.cells, true}}};
    if (begin < 0)
        return {{{0, end, false}, {axis.cells + begin, axis.cells, true}}};
    return {{{0, end - axis.cells, true}, {begin, axis.cells, false}}};
}

/// A line of cells and those next to it, in rising order.
class NearbyLines {
public:
    struct Line {
        int firstCell = 0;
        bool overSeam = false;
    };

    NearbyLines(const CellGrid& grid, int y, int z)
    {
        for (const CellRange& layers : stretchesAround(grid.axis(2), z, z)) {
            for (int layer = layers.begin; layer < layers.end; ++layer) {
                for (const CellRange& rows : stretchesAround(grid.axis(1), y, y)) {
                    for (int row = rows.begin; row < rows.end; ++row)
                        lines_[count_++]
                            = {grid.firstCellOfLine(row, layer), layers.overSeam || rows.overSeam};
                }
            }
        }
    }

    std::span<const Line> all() const { return std::span(lines_).first(count_); }

private:
    std::array<Line, 9> lines_;
    int count_ = 0;
};

} // namespace

void Neighbourhood::sort(Agents& agents, Agents& spare, const World& world, float radius,
                         Alike alike, const Workers& workers)
{
    grid_ = CellGrid(world, radius, agents);
    wraps_ = world.edges == Edges::Wrap;

    sort_.sort(agents, spare, grid_, alike, workers);
}

void planWithoutNeighbours(int begin, int end, int lanes, ChunkPlan& plan)
{
    plan.batches.clear();
    plan.candidates.clear();
    for (int row = begin; row < end; row += lanes)
        plan.batches.push_back({row, std::min(lanes, end - row)});
}

void Neighbourhood::plan(const Agents& agents, int begin, int end, int lanes, ChunkPlan& plan) const
{
    const std::span<const int> starts = sort_.starts();
    const CellGrid::Axis& across = grid_.axis(0);
    const float* const x = agents.position.axes[0].data();
    plan.batches.clear();
    plan.candidates.clear();

    const auto addCandidates = [&](const NearbyLines& lines, int first, int last) {
        const auto columns
            = stretchesAround(across, across.cellOf(x[first]), across.cellOf(x[last]));
        for (const NearbyLines::Line& line : lines.all()) {
            for (const CellRange& cells : columns) {
                const int from = starts[line.firstCell + cells.begin];
                const int to = starts[line.firstCell + cells.end];
                if (from < to)
                    plan.candidates.push_back(
                        {from, to, wraps_ && (line.overSeam || cells.overSeam)});
            }
        }
    };

    for (int row = begin; row < end;) {
        const Vec3f position = agents.position[row];
        const int y = grid_.axis(1).cellOf(position.y());
        const int z = grid_.axis(2).cellOf(position.z());
        const NearbyLines lines(grid_, y, z);
        const int lineEnd = std::min(end, starts[grid_.firstCellOfLine(y, z) + across.cells]);

        while (row < lineEnd) {
            const int count = std::min(lanes, lineEnd - row);
            const auto firstCandidates = static_cast<int>(plan.candidates.size());
            addCandidates(lines, row, row + count - 1);
            plan.batches.push_back(
                {row, count, firstCandidates, static_cast<int>(plan.candidates.size())});
            row += count;
        }
    }
}

} // namespace volery
