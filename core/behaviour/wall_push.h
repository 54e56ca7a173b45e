#pragma once

#include "volery/behaviour/wall_search.h"
#include "volery/geometry/angle.h"

namespace volery::detail {

/// `Terrain::push` for the `active` lanes of a batch, seen from above and in floats.
///
/// An agent is left in doubt where floats could give another answer than doubles: at a tie between
/// two points of a wall, very close to one, or next to an oval. Each wall's strokes are offered to
/// all lanes, but an agent's result follows from its closest ones alone, whatever their order. So
/// neither the result nor the doubt depends on its lane mates.
template <bool Wraps>
class WallPush {
public:
    WallPush(const WallTree& tree, const WallSearch& search, const Lanes& range, const Mask& active)
        : tree_(tree)
        , search_(search)
        , measurements_(room())
        , range_(range)
        , active_(active)
    {
    }

    /// Adds the pushes to `sum`, and returns the lanes that need the exact `Terrain::push` instead.
    [[VOLERY_FLATTEN, gnu::noinline]] Mask addTo(LaneVector<2>& sum)
    {
        const Lanes reach = highest(where(active_, range_)) * (1 + 8 * precision);
        Mask doubt(false);
        search_.forEach<Wraps>(tree_.root(), reach, [&](int number) {
            const WallTree::Wall& wall = tree_.walls()[number];
            if (wall.count == 0 && wall.root < 0) [[unlikely]]
                return;
            const auto [measurements, least]
                = wall.root < 0 ? measureAll(wall) : measureClosest(wall);
            const Mask isPushed = active_ & (least < range_);
            const auto [offset, isSure] = closestOf(measurements, least, wall.size, isPushed);
            doubt = doubt | (isPushed & ~isSure);
            addWhere(isPushed, sum,
                     offset * ((range_ - least) / (range_ * sqrt(dot(offset, offset)))));
        });
        return doubt;
    }

private:
    static constexpr float endless = WallSearch::endless;
    static constexpr float precision = WallSearch::precision;

    /// How agents lie to one stroke.
    struct StrokeDistance {
        Lanes distance;
        LaneVector<2>
            offset;   ///< From its spine. Infinite where the distance is only a lower bound.
        Lanes beyond; ///< Its ends.
        int stroke = 0;
    };

    struct StrokeDistances {
        std::span<const StrokeDistance> all;
        Lanes least;
    };

    /// The box round some offsets.
    struct Spread {
        LaneVector<2> low{endless, endless};
        LaneVector<2> high{-endless, -endless};

        void add(const Mask& lanes, const LaneVector<2>& offset)
        {
            low = where(lanes, {min(low.x(), offset.x()), min(low.y(), offset.y())}, low);
            high = where(lanes, {max(high.x(), offset.x()), max(high.y(), offset.y())}, high);
        }
        Lanes size() const { return abs((high.x() - low.x()) + (high.y() - low.y())); }
    };

    /// A buffer for this thread, so that steps do not allocate.
    [[gnu::noinline]] static std::vector<StrokeDistance>& room()
    {
        thread_local std::vector<StrokeDistance> measurements(8 * WallTree::fewStrokes);
        return measurements;
    }

    [[gnu::noinline]] void makeRoom() { measurements_.resize(2 * measurements_.size()); }

    StrokeDistances measureAll(const WallTree::Wall& wall)
    {
        const std::span measurements(measurements_.data(), wall.count);
        int stroke = wall.first;
        Lanes least(endless);
        for (StrokeDistance& measured : measurements) {
            measured = measure(stroke++);
            least = min(least, measured.distance);
        }
        return {measurements, least};
    }

    /// Looks ever further, until each agent has found its closest stroke or run out of range.
    StrokeDistances measureClosest(const WallTree::Wall& wall)
    {
        const auto reachFor = [&](const Lanes& distance) {
            return where(active_, distance + (distance + wall.size) * (8 * precision));
        };
        const Lanes furthest = highest(reachFor(range_));
        for (Lanes reach = min(furthest, max(Lanes(0.68F * tree_.spacing()), furthest * 0x1p-8F));
             ;) {
            // Listed first, so that the strokes are fetched together and the sums need no branch.
            std::size_t count = 0;
            search_.forEach<Wraps>(wall.root, reach, [&](int number) {
                if (count == measurements_.size()) [[unlikely]]
                    makeRoom();
                __builtin_prefetch(&tree_.strokes()[number]);
                measurements_[count++].stroke = number;
            });
            const std::span measurements(measurements_.data(), count);
            Lanes least(endless);
            for (StrokeDistance& measured : measurements) {
                measured = measure(measured.stroke);
                least = min(least, measured.distance);
            }
            const Lanes needed = reachFor(min(least, range_));
            if (!any(needed > reach))
                return {measurements, least};
            reach = min(highest(needed), reach * 3.F);
        }
    }

    StrokeDistance measure(int number) const
    {
        const WallTree::Stroke& stroke = tree_.strokes()[number];
        const LaneVector<2> fromAnchor = search_.offsetFrom<Wraps>(stroke);
        const LaneVector<2> along{stroke.along[0], stroke.along[1]};
        const Lanes progress = dot(along, fromAnchor);
        const Lanes beyond = progress - min(max(progress, Lanes(stroke.first)), Lanes(stroke.last));
        const Lanes height = cross(along, fromAnchor) - stroke.height;
        const Lanes fromSpine = sqrt(beyond * beyond + height * height);
        Lanes distance = fromSpine - stroke.radius;
        LaneVector<2> offset = rotated({beyond, height}, along);

        if (stroke.fit != WallTree::Fit::Exact) [[unlikely]] {
            Mask isSure(false);
            if (stroke.fit == WallTree::Fit::Clipped) {
                const auto inset = LaneVector<2>::of([&](int axis) {
                    const Lanes closest = stroke.anchor[axis] + fromAnchor[axis]
                                        - offset[axis] * (distance / fromSpine);
                    return min(closest, search_.span(axis) - closest);
                });
                const Lanes depth = min(inset.x(), inset.y());
                const Lanes slack(std::max(search_.span(0), search_.span(1)) * 0x1p-18F);
                // Where the closest point has been clipped away, a cut face has the closest that is
                // left.
                distance = where(depth < -slack, Lanes(endless), distance);
                isSure = depth > slack;
            }
            offset[0] = where(isSure, offset[0], Lanes(endless));
        }
        return {distance, offset, beyond, number};
    }

    /// The offset from the closest spine, and where that is certain. Strokes that end at one point
    /// all give the same, but for rounding.
    static std::pair<LaneVector<2>, Mask> closestOf(std::span<const StrokeDistance> measurements,
                                                    const Lanes& least, float size,
                                                    const Mask& wanted)
    {
        const Lanes scale = abs(least) + size;
        const Lanes tie = scale * precision;
        const Mask isClear = least > Lanes(size * 0x1p-12F + 0x1p-40F);
        Spread all;
        for (const StrokeDistance& measured : measurements)
            all.add(measured.distance <= least + tie, measured.offset);
        const Mask agree = all.size() <= tie * 2.F;
        if (!any(wanted & ~agree)) [[likely]]
            return {all.low, isClear};

        // Just short of its end, a side is closer than the next stroke's end by less than rounding.
        Spread sides;
        for (const StrokeDistance& measured : measurements)
            sides.add((measured.distance <= least + tie) & (measured.beyond == Lanes(0)),
                      measured.offset);
        const Mask isBesideEnd = (sides.size() <= tie * 2.F) & (all.size() <= scale * 0x1p-9F);
        return {where(agree, all.low, sides.low), isClear & (agree | isBesideEnd)};
    }

    const WallTree& tree_;
    const WallSearch& search_;
    std::vector<StrokeDistance>& measurements_;
    Lanes range_;
    Mask active_;
};

/// `Terrain::push` on the agents in the first `count` lanes.
template <int D>
LaneVector<D> wallPush(const Terrain& terrain, const LaneVector<D>& position, const Lanes& range,
                       int count)
{
    const World& world = terrain.layout().world;
    const WallTree& tree = terrain.wallTree();
    if (tree.root() < 0)
        return zeroVector<D>();
    Mask doubt = range > Lanes(tree.longestRange());
    if constexpr (D == 3) {
        if (world.edges == Edges::Reflect) // the tree knows no floor or ceiling
            doubt = doubt | (min(position.z(), world.span().z() - position.z()) <= range);
    }

    // Agents that are far apart get separate searches.
    const LaneVector<2> place{position.x(), position.y()};
    const Lanes near = max(2.F * range, Lanes(4 * tree.spacing()));
    LaneVector<2> sum = zeroVector<2>();
    for (Mask waiting = firstLanes(count) & ~doubt; any(waiting);) {
        const int leader = std::countr_zero(bitsOf(waiting));
        const auto offset = LaneVector<2>::of(
            [&](int axis) { return place[axis] - unpacked(place[axis])[leader]; });
        const Mask active = waiting & (largest(offset) <= near);
        waiting = waiting & ~active;
        const WallSearch search(tree, world, place, range, active);
        doubt = doubt
              | (search.wraps() ? WallPush<true>(tree, search, range, active).addTo(sum)
                                : WallPush<false>(tree, search, range, active).addTo(sum));
    }

    auto push = LaneVector<D>::of([&](int axis) { return axis < 2 ? sum[axis] : Lanes(0); });
    for (unsigned bits = bitsOf(doubt & firstLanes(count)); bits != 0; bits &= bits - 1) {
        const int lane = std::countr_zero(bits);
        const Vec3f exact = rounded(terrain.push(inLane(position, lane), unpacked(range)[lane]));
        push = where(onlyLane(lane),
                     LaneVector<D>::of([&](int axis) { return Lanes(exact[axis]); }), push);
    }
    return push;
}

} // namespace volery::detail
