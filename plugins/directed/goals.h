#pragma once

#include "volery/behaviour/batch.h"
#include "wayfinder.h"

namespace volery {

/// For each agent of a batch, the goal marker that it makes for, and its way there. To begin with
/// that is the nearest of those that it heeds, in a straight line.
template <int D>
class Goals {
public:
    explicit Goals(const Batch<D>& self)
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

    /// The marker's index, or -1.
    const Lanes& marker() const { return marker_; }

    /// Straight to the goal; zero for an agent without one.
    const LaneVector<D>& offset() const { return offset_; }

    /// Those for which `navigate` found no way to any goal.
    Mask areCutOff() const { return straight_ < Lanes(0); }

    /// Those whose way is not the straight line.
    Mask areDiverted() const { return isNonZero(diversion_); }

    /// Those whose way has no bend, though it may end at a stand-in for the goal.
    Mask areOnLastLeg() const { return ~areDiverted() | (direct_ > Lanes(0)); }

    /// Those whose way ends too far from a covered goal for them to arrive.
    Mask fallShort() const { return lastResort_ > Lanes(0); }

    /// The first straight stretch of the way.
    Polar<D> leg() const
    {
        const Polar<D> direct = polar(offset_);
        return {where(areDiverted(), diversion_, direct.direction),
                where(areDiverted(), straight_, direct.length)};
    }

    /// Gives the agents in `lanes` the goal with the shortest way round walls and obstacles.
    [[gnu::noinline]] void navigate(const Mask& lanes)
    {
        const View& view = self_.view();
        const Routes* routes = view.prepared<Routes>();
        if (routes == nullptr || !routes->hasPlans())
            return;
        const auto asked = unpacked(where(lanes & exist(), Lanes(1)));
        const auto coins = unpacked(self_.uniform("tie between ways")[0]);
        auto markers = unpacked(marker_);
        std::array<float, laneCount> straight{};
        std::array<float, laneCount> direct{};
        std::array<float, laneCount> lastResort{};
        std::array<std::array<float, laneCount>, D> diversion{};
        for (int lane = 0; lane < self_.count(); ++lane) {
            const int row = self_.first() + lane;
            if (asked[lane] == 0 || !routes->plan(view.group[row]).preferredGraph)
                continue;
            const auto way = Wayfinder(view, row, coins[lane] < 0.5F ? 1 : -1)
                                 .from(widened(view.position.at(row)));
            straight[lane] = way ? static_cast<float>(way->straight) : -1;
            if (!way)
                continue;
            markers[lane] = static_cast<float>(way->marker);
            direct[lane] = way->isDirect ? 1 : 0;
            lastResort[lane] = way->isLastResort ? 1 : 0;
            for (int axis = 0; (!way->isDirect || way->endsAtStandIn) && axis < D; ++axis)
                diversion[axis][lane] = static_cast<float>(way->direction[axis]);
        }
        straight_ = std::bit_cast<Lanes>(straight);
        direct_ = std::bit_cast<Lanes>(direct);
        lastResort_ = std::bit_cast<Lanes>(lastResort);
        diversion_
            = LaneVector<D>::of([&](int axis) { return std::bit_cast<Lanes>(diversion[axis]); });
        choose(std::bit_cast<Lanes>(markers));
    }

private:
    void choose(const Lanes& markers)
    {
        for (const float number : unpacked(markers)) {
            const Mask changed = (markers == Lanes(number)) & (marker_ != markers);
            if (!any(changed))
                continue;
            const Vec3f& position = self_.view().markers[static_cast<int>(number)].position;
            offset_ = where(changed, self_.offsetTo(position), offset_);
            marker_ = where(changed, markers, marker_);
        }
    }

    const Batch<D>& self_;
    LaneVector<D> offset_ = zeroVector<D>();
    Lanes marker_ = Lanes(-1);
    LaneVector<D> diversion_ = zeroVector<D>();
    Lanes straight_ = Lanes(0);
    Lanes direct_ = Lanes(0);
    Lanes lastResort_ = Lanes(0);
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
