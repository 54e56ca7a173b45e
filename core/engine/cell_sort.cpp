#include "volery/engine/cell_sort.h"

#include <utility>

namespace volery {
namespace {

/// Four loads before any store, which lets their cache misses overlap.
template <typename T>
void gather(const T* from, const int* order, int count, T* to)
{
    int index = 0;
    for (; index + 4 <= count; index += 4) {
        const std::array four{from[order[index]], from[order[index + 1]], from[order[index + 2]],
                              from[order[index + 3]]};
        std::ranges::copy(four, to + index);
    }
    for (; index < count; ++index)
        to[index] = from[order[index]];
}

/// Calls `visit` for each pair of columns that a sort has to move.
template <typename Visit>
void forEachMovingColumn(Agents& agents, Agents& spare, Alike alike, const Visit& visit)
{
    Agents::forEachColumn(
        [&](auto& from, auto& to) {
            const void* column = &from;
            const bool still
                = (alike.groups && column == &agents.group)
               || (alike.births && (column == &agents.birthTime || column == &agents.lifetime));
            if (!still)
                visit(from, to);
        },
        agents, spare);
}

} // namespace

void CellSort::sort(Agents& agents, Agents& spare, const CellGrid& grid, Alike alike,
                    const Workers& workers)
{
    const int rows = agents.count;
    spare.shapeLike(agents);
    cells_.resize(rows);
    order_.resize(rows);
    starts_.resize(grid.cellCount() + 1);
    chunks_.resize(Workers::chunkCount(rows));

    workers.forEachChunk(
        rows, [&](int chunk, int begin, int end) { summarise(agents, grid, chunk, begin, end); });

    // Each thread takes a range of cells and fetches the agents in them, so none waits for another.
    const int parts = Workers::isWorthThreads(rows) ? workers.threads() : 1;
    shareOutCells(parts, rows, grid.cellCount());
    const auto sortPart = [&](int part) {
        const auto [begin, end]
            = orderCells(firstCellOfPart_[part], firstCellOfPart_[part + 1], rows);
        forEachMovingColumn(
            agents, spare, alike, [&, first = begin, last = end](auto& from, auto& to) {
                gather(from.data(), order_.data() + first, last - first, to.data() + first);
            });
    };
    starts_.front() = 0;
    workers.forEach(parts, std::cref(sortPart));
    forEachMovingColumn(agents, spare, alike, [](auto& from, auto& to) { from.swap(to); });
}

void CellSort::undo(Agents& agents, Agents& spare) const
{
    forEachMovingColumn(agents, spare, {}, [&](auto& from, auto& to) {
        for (std::size_t row = 0; row < order_.size(); ++row)
            to[order_[row]] = from[row];
        from.swap(to);
    });
}

void CellSort::summarise(const Agents& agents, const CellGrid& grid, int chunk, int begin, int end)
{
    grid.locate(agents, begin, end, cells_.data());
    int lowest = cells_[begin];
    int highest = lowest;
    for (int row = begin; row < end; ++row) {
        lowest = std::min(lowest, cells_[row]);
        highest = std::max(highest, cells_[row]);
    }
    chunks_[chunk] = {lowest, highest};
}

/// Rows are nearly sorted from the step before, so evenly spaced ones divide the cells into
/// ranges with about as many agents each.
void CellSort::shareOutCells(int parts, int rows, int cells)
{
    firstCellOfPart_.assign({0, cells});
    for (int part = 1; part < parts; ++part)
        firstCellOfPart_.push_back(cells_[std::int64_t{rows} * part / parts]);
    std::ranges::sort(firstCellOfPart_);
}

/// Fills in the order and the starts for some cells, and returns the sorted rows that they take.
std::pair<int, int> CellSort::orderCells(int lowCell, int endCell, int rows)
{
    // A counting sort in place: the start of the next cell first holds this cell's count, and then
    // serves as its cursor, which ends at the right value.
    int* const slots = starts_.data() + 1;
    const int* const cells = cells_.data();
    int* const order = order_.data();

    // Calls `inside` for the rows in these cells, and returns how many are in lower ones.
    const auto scan = [&](const auto& inside) {
        int below = 0;
        for (int chunk = 0; chunk < std::ssize(chunks_); ++chunk) {
            const ChunkSummary summary = chunks_[chunk];
            const int begin = chunk * Workers::chunkRows;
            const int end = std::min(rows, begin + Workers::chunkRows);
            if (summary.highestCell < lowCell) {
                below += end - begin;
            } else if (summary.lowestCell < endCell) {
                for (int row = begin; row < end; ++row) {
                    if (cells[row] < lowCell)
                        ++below;
                    else if (cells[row] < endCell)
                        inside(row);
                }
            }
        }
        return below;
    };

    std::fill(slots + lowCell, slots + endCell, 0);
    const int begin = scan([&](int row) { ++slots[cells[row]]; });
    int end = begin;
    for (int cell = lowCell; cell < endCell; ++cell)
        end += std::exchange(slots[cell], end);
    scan([&](int row) { order[slots[cells[row]]++] = row; });
    return {begin, end};
}

} // namespace volery
