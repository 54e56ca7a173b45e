#include "volery/run/occupancy.h"

namespace volery {
namespace {

constexpr double shareOfStrays = 0.02;

/// Even, so that pairs of cells can merge.
int cellsAlong(double side, double otherSide)
{
    constexpr double mostAcross = 1024;
    const double wanted = std::sqrt(OccupancyMeter::usualCells * side / otherSide);
    return 2 * static_cast<int>(std::round(std::clamp(wanted, 2.0, mostAcross) / 2));
}

} // namespace

void OccupancyMeter::record(const State& state)
{
    if (isOutdated_ || state.scenario->world != sums_.world)
        start(state);
    copy_.reset();
    sums_.lastStep = state.step;

    const int stride = std::max(state.agents.count - 1, 0) / mostCounted + 1;
    const auto firstRow = static_cast<int>(state.step % stride);
    if (sums_.world.edges == Edges::Open)
        cover(state, firstRow, stride);
    const double time = state.scenario->dt * stride;
    for (int row = firstRow; row < state.agents.count; row += stride) {
        if (const int cell = cellOf(state, row); cell >= 0)
            sums_.times[cell] += time;
        sums_.total += time;
    }
}

std::shared_ptr<const Occupancy> OccupancyMeter::occupancyOf(const World& world)
{
    if (sums_.times.empty() || world != sums_.world)
        return nullptr;
    if (!copy_)
        copy_ = std::make_shared<const Occupancy>(sums_);
    return copy_;
}

void OccupancyMeter::start(const State& state)
{
    const Vec2 size = flat(state.scenario->world.size);
    const int columns = cellsAlong(size.x(), size.y());
    const int rows = cellsAlong(size.y(), size.x());
    sums_ = {.world = state.scenario->world,
             .cell = {{size.x() / columns, size.y() / rows}},
             .columns = columns,
             .rows = rows,
             .times = std::vector<double>(static_cast<std::size_t>(columns) * rows),
             .firstStep = state.step};
    // An open world's flock may be anywhere by now.
    if (sums_.world.edges == Edges::Open && state.agents.count > 0) {
        if (const int middle = state.agents.count / 2; cellOf(state, middle) < 0)
            sums_.low = flat(state.position(middle)) - size / 2.0;
    }
    isOutdated_ = false;
}

int OccupancyMeter::cellOf(const State& state, int row) const
{
    const Vec2 offset = flat(state.position(row)) - sums_.low;
    const double column = offset.x() / sums_.cell.x();
    const double line = offset.y() / sums_.cell.y();
    if (sums_.world.edges == Edges::Open
        && !(column >= 0 && column < sums_.columns && line >= 0 && line < sums_.rows))
        return -1;
    return std::clamp(static_cast<int>(line), 0, sums_.rows - 1) * sums_.columns
         + std::clamp(static_cast<int>(column), 0, sums_.columns - 1);
}

void OccupancyMeter::cover(const State& state, int firstRow, int stride)
{
    int beyond = 0;
    Vec2 sum;
    for (int row = firstRow; row < state.agents.count; row += stride) {
        if (cellOf(state, row) < 0) {
            ++beyond;
            sum += flat(state.position(row));
        }
    }
    if (beyond * stride > shareOfStrays * state.agents.count)
        growTowards(sum / static_cast<double>(beyond));
}

/// The old grid becomes a quarter of the new one.
void OccupancyMeter::growTowards(const Vec2& point)
{
    const std::array counts{sums_.columns, sums_.rows};
    std::array shift{0, 0};
    for (int axis = 0; axis < 2; ++axis) {
        const double extent = sums_.cell[axis] * counts[axis];
        if (point[axis] < sums_.low[axis] + extent / 2) {
            shift[axis] = counts[axis];
            sums_.low[axis] -= extent;
        }
    }
    std::vector<double> merged(sums_.times.size());
    for (int row = 0; row < sums_.rows; ++row) {
        for (int column = 0; column < sums_.columns; ++column)
            merged[(row + shift[1]) / 2 * sums_.columns + (column + shift[0]) / 2]
                += sums_.times[row * sums_.columns + column];
    }
    sums_.times = std::move(merged);
    sums_.cell = sums_.cell * 2.0;
}

} // namespace volery
