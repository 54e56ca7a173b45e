#include "volery/engine/deposits.h"

#include "volery/engine/wide_loops.h"

namespace volery {
namespace {

/// As `FieldGrid::cellUnder`, with the axes copied so that the loop is vectorised.
VOLERY_WIDE_LOOP void findCells(FieldGrid::Axis across, FieldGrid::Axis up, const float* x,
                                const float* y, std::span<int> cells)
{
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const int column = across.cellOf(x[index]);
        const int row = up.cellOf(y[index]);
        cells[index] = (column | row) < 0 ? -1 : row * across.cells + column;
    }
}

VOLERY_WIDE_LOOP std::pair<int, int> extremes(std::span<const int> cells)
{
    int lowest = cells.front();
    int highest = lowest;
    for (const int cell : cells) {
        lowest = std::min(lowest, cell);
        highest = std::max(highest, cell);
    }
    return {lowest, highest};
}

} // namespace

void Deposits::begin(const State& state)
{
    const int rows = state.agents.count;
    amounts_.resize(state.compiled->grids.size());
    places_.resize(amounts_.size());
    for (std::size_t field = 0; field < amounts_.size(); ++field) {
        amounts_[field].resize(rows);
        places_[field].cells.resize(rows);
        places_[field].chunks.resize(Workers::chunkCount(rows));
    }
}

std::span<std::vector<float>> Deposits::cleared(int begin, int end)
{
    for (std::vector<float>& amounts : amounts_)
        std::fill(amounts.begin() + begin, amounts.begin() + end, 0.F);
    return amounts_;
}

void Deposits::locate(const State& state, int chunk, int begin, int end)
{
    const VectorColumn& position = state.agents.position;
    for (std::size_t field = 0; field < places_.size(); ++field) {
        const FieldGrid& grid = *state.compiled->grids[field];
        int* const cells = places_[field].cells.data();
        if (grid.hasSolids()) {
            for (int row = begin; row < end; ++row)
                cells[row] = grid.cellAt(position[row]);
        } else {
            findCells(grid.axis(0), grid.axis(1), &position.axes[0][begin],
                      &position.axes[1][begin], std::span(cells + begin, cells + end));
        }
        const auto [lowest, highest] = extremes(std::span(cells + begin, cells + end));
        places_[field].chunks[chunk] = {lowest, highest + 1};
    }
}

void Deposits::addTo(State& state, const Workers& workers) const
{
    // Each thread takes a range of cells, and passes over the chunks that have nothing for it.
    const int parts = Workers::isWorthThreads(state.agents.count) ? workers.threads() : 1;
    for (std::size_t field = 0; field < places_.size(); ++field) {
        const std::int64_t cells = state.compiled->grids[field]->cellCount();
        const auto add = [&](int part) {
            addPart(state, field,
                    {static_cast<int>(cells * part / parts),
                     static_cast<int>(cells * (part + 1) / parts)});
        };
        workers.forEach(parts, std::cref(add));
    }
}

void Deposits::addPart(State& state, std::size_t field, CellRange part) const
{
    const int groups = state.compiled->parameters.groups;
    const int* const fieldOfGroup = &state.compiled->fieldIndices[field * groups];
    const int* const cells = places_[field].cells.data();
    const float* const amounts = amounts_[field].data();
    float* const shared = fieldOfGroup[0] == fieldOfGroup[groups - 1]
                            ? state.fields[fieldOfGroup[0]].values.data()
                            : nullptr;

    int begin = 0;
    for (const CellRange& chunk : places_[field].chunks) {
        const int end = std::min(state.agents.count, begin + Workers::chunkRows);
        if (shared != nullptr && chunk.begin >= part.begin && chunk.end <= part.end) {
            for (int row = begin; row < end; ++row)
                shared[cells[row]] += amounts[row];
        } else if (chunk.begin < part.end && chunk.end > part.begin) {
            for (int row = begin; row < end; ++row) {
                if (cells[row] >= part.begin && cells[row] < part.end)
                    state.fields[fieldOfGroup[state.agents.group[row]]].values[cells[row]]
                        += amounts[row];
            }
        }
        begin = end;
    }
}

} // namespace volery
