#pragma once

#include "volery/behaviour/batch.h"

namespace volery {

/// Each agent's own past position, averaged exponentially.
///
/// Between steps the columns hold the offset from the agent to that site, which a move of the
/// origin leaves alone. While the agent travels they hold the site itself, since only afterwards is
/// it known where walls and edges have let it go.
struct SiteMemory {
    std::array<ColumnKey, 3> columns;

    template <int D>
    LaneVector<D> offset(const Batch<D>& self) const
    {
        return LaneVector<D>::of([&](int axis) { return self[columns[axis]]; });
    }

    /// Takes the place that the agents are leaving into an average over the last `time`.
    template <int D>
    void depart(const Batch<D>& self, const Lanes& time) const
    {
        const LaneVector<D> before = offset(self);
        const LaneVector<D> site = self.position() + (before - before * faded(self.dt() / time));
        for (int axis = 0; axis < D; ++axis)
            self.set(columns[axis], site[axis]);
    }

    void arrive(const View& view, const Rows& rows) const
    {
        for (int axis = 0; axis < view.world.dimensions(); ++axis) {
            const float period = view.world.edges == Edges::Wrap ? view.world.span()[axis] : 0;
            const float* const position = view.position[axis];
            float* const column = rows.column(columns[axis]);
            for (int row = rows.begin; row < rows.end; ++row) {
                const float direct = column[row] - position[row];
                const bool shorterWayRound = period > 0 && std::abs(direct) > period / 2;
                column[row] = shorterWayRound ? std::remainder(direct, period) : direct;
            }
        }
    }

private:
    /// 1 - exp(-x), by a series for a small part of x that is then doubled up. The C library's
    /// would not give the same bits on every machine.
    static Lanes faded(const Lanes& x)
    {
        constexpr int doublings = 8;
        const Lanes part = min(x, Lanes(20)) * (1.F / (1 << doublings));
        Lanes result = part * (1.F - part * (0.5F - part * (1.F / 6)));
        for (int doubling = 0; doubling < doublings; ++doubling)
            result *= 2.F - result;
        return result;
    }
};

} // namespace volery
