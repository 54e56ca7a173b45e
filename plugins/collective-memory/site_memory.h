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
        const LaneVector<D> forgotten = offset(self) * faded(self.dt() / time);
        const LaneVector<D> position = self.position();
        for (int axis = 0; axis < D; ++axis)
            self.add(columns[axis], -forgotten[axis], position[axis]);
    }

    void arrive(const View& view, const Rows& rows) const
    {
        for (int axis = 0; axis < view.world.dimensions(); ++axis) {
            const float period = view.world.edges == Edges::Wrap ? view.world.span()[axis] : 0;
            const float* const position = view.position[axis];
            const float* const column = rows.column(columns[axis]);
            for (int row = rows.begin; row < rows.end; ++row) {
                rows.add(columns[axis], row, -position[row]);
                if (const float direct = column[row]; period > 0 && std::abs(direct) > period / 2)
                    rows.add(columns[axis], row, std::remainder(direct, period) - direct);
            }
        }
    }
};

} // namespace volery
