#pragma once

#include "volery/run/tail_recorder.h"

#include <span>

namespace volery {

/// The recent path of each of a state's agents, which is drawn behind it.
class Tails {
public:
    struct Point {
        Vec3 position;  ///< Not wrapped, so a tail may run on beyond the world's edge.
        double age = 0; ///< From 0 at the agent to 1 at the far end of a tail of full length.
    };

    Tails() = default;
    Tails(const State& state, const TailHistory& tailHistory, std::int64_t steps);

    /// From the agent backwards. It may be empty.
    std::span<const Point> of(int row) const
    {
        return row < std::ssize(points_) ? std::span(points_[row]) : std::span<const Point>();
    }

private:
    std::vector<std::vector<Point>> points_; ///< By row.
};

} // namespace volery
