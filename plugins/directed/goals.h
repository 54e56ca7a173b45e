#pragma once

#include "routes.h"
#include "volery/behaviour/batch.h"

namespace volery {

/// For each agent of a batch, the nearest in a straight line of the goal markers that it heeds.
template <int D>
class NearestGoals {
public:
    explicit NearestGoals(const Batch<D>& self)
        : self_(self)
    {
        Lanes least(std::numeric_limits<float>::infinity());
        const std::span<const PlacedMarker> markers = self.view().markers;
        for (std::size_t number = 0; number < markers.size(); ++number) {
            if (markers[number].kind != MarkerKind::Goal)
                continue;
            const LaneVector<D> offset = self.offsetTo(markers[number].position);
            const Mask nearer = self.heeds(markers[number]) & (dot(offset, offset) < least);
            least = where(nearer, dot(offset, offset), least);
            offset_ = where(nearer, offset, offset_);
            marker_ = where(nearer, Lanes(static_cast<float>(number)), marker_);
        }
    }

    Mask exist() const { return marker_ >= Lanes(0); }

    /// Zero for an agent without a goal.
    const LaneVector<D>& offset() const { return offset_; }

    /// Turns the offsets in `lanes` along the shortest way round the walls, and stretches them to
    /// its length. Walls reach through all z, so the climb is spread evenly over that way.
    /// Returns whether every one of these agents has a way; any other keeps its offset.
    [[gnu::noinline]] bool navigate(const Mask& lanes, const Routes& routes)
    {
        const auto markers = unpacked(where(lanes, marker_, Lanes(-1)));
        const auto coins = unpacked(self_.uniform("tie between ways")[0]);
        auto x = unpacked(offset_.x());
        auto y = unpacked(offset_.y());
        bool reachable = true;
        for (int lane = 0; lane < self_.count(); ++lane) {
            if (markers[lane] < 0)
                continue;
            const Vec2 position = flat(widened(self_.view().position.at(self_.first() + lane)));
            const Route& route = *routes.to(static_cast<std::size_t>(markers[lane]));
            const auto way = route.from(position, coins[lane] < 0.5F ? 1 : -1);
            reachable = reachable && way;
            if (way && !way->isDirect) {
                x[lane] = static_cast<float>(way->direction.x() * way->length);
                y[lane] = static_cast<float>(way->direction.y() * way->length);
            }
        }
        offset_[0] = std::bit_cast<Lanes>(x);
        offset_[1] = std::bit_cast<Lanes>(y);
        return reachable;
    }

private:
    const Batch<D>& self_;
    LaneVector<D> offset_ = zeroVector<D>();
    Lanes marker_ = Lanes(-1);
};

/// Calls `visit` with batches of the rows from `first` up to `end`, for reading alone.
template <typename Visit>
void forEachBatch(const View& view, int first, int end, const Visit& visit)
{
    const Chunk chunk;
    for (int row = first; row < end; row += laneCount) {
        const BatchPlan plan{.first = row, .count = std::min(laneCount, end - row)};
        if (view.world.dimensions() == 2)
            visit(Batch<2>(view, chunk, plan));
        else
            visit(Batch<3>(view, chunk, plan));
    }
}

} // namespace volery
