#pragma once

#include "volery/engine/state.h"

namespace volery {

/// Where agents have spent their time, seen from above.
struct Occupancy {
    World world;
    Vec2 low; ///< The grid's lower left corner in the world.
    Vec2 cell;
    int columns = 0;
    int rows = 0;
    std::vector<double> times; ///< Agents times time in each cell; row after row, from the bottom.
    double total = 0;          ///< With the time of strays that were beyond the grid.
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 0;

    /// A cell's time, as a multiple of what an even spread over the world would have given it.
    double concentration(int index) const
    {
        const double worldArea = world.size.x() * world.size.y();
        return total > 0 ? times[index] / total * worldArea / (cell.x() * cell.y()) : 0;
    }
};

/// Adds up an `Occupancy` by steps and not frames, so that it is the same at any speed.
///
/// The grid has about `usualCells` in any world. It covers the world; under open edges its cells
/// double in size whenever more than a few strays have left it. Of a flock larger than
/// `mostCounted`, each step counts another even share.
class OccupancyMeter {
public:
    static constexpr int usualCells = 32'768;
    static constexpr int mostCounted = 8192;

    OccupancyMeter() = default;

    /// Goes on adding to `earlier`, unless that is null.
    explicit OccupancyMeter(const std::shared_ptr<const Occupancy>& earlier)
        : sums_(earlier ? *earlier : Occupancy())
        , isOutdated_(!earlier)
    {
    }

    /// Call it after each step of one run. A change of the world's size or edges starts it afresh.
    void record(const State& state);

    /// Forgets everything now.
    void clear() { *this = {}; }

    /// Forgets everything at the next step, so that a paused picture keeps its map.
    void outdate() { isOutdated_ = true; }

    /// Null before the first step, and once the world is another.
    std::shared_ptr<const Occupancy> occupancyOf(const World& world);

private:
    void start(const State& state);
    int cellOf(const State& state, int row) const; ///< -1 beyond the grid.
    void cover(const State& state, int firstRow, int stride);
    void growTowards(const Vec2& point);

    Occupancy sums_;
    bool isOutdated_ = true;
    std::shared_ptr<const Occupancy> copy_; ///< Null if the sums have changed since it was made.
};

} // namespace volery
