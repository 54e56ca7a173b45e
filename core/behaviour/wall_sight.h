#pragma once

#include "volery/behaviour/wall_search.h"

namespace volery::detail {

/// `Terrain::blocksSight` for a batch of agents, with the very same answers. Floats settle the
/// lines of sight that plainly miss every stroke or pass through one, and the terrain the rest.
template <int D>
class WallSight {
public:
    /// For the agents in the first `count` lanes, who look no further than `range`.
    [[gnu::noinline]] WallSight(const Terrain& terrain, const LaneVector<D>& position,
                                const Lanes& range, int count)
        : terrain_(terrain)
        , occluders_(room())
        , position_(position)
        , live_(firstLanes(count))
    {
        occluders_.clear();
        const WallTree& tree = terrain.wallTree();
        if (tree.root() < 0)
            return;
        const WallSearch search(tree, terrain.layout().world, {position.x(), position.y()}, range,
                                live_);
        const Lanes reach = highest(where(live_, range)) * 1.001F;
        isSettledInLanes_ = !any(reach > Lanes(tree.longestRange()));
        if (isSettledInLanes_ && search.wraps())
            findScreens<true>(tree, search, reach);
        else if (isSettledInLanes_)
            findScreens<false>(tree, search, reach);
    }

    /// False if no wall is in range of any of the agents.
    bool mayBeBlocked() const { return !occluders_.empty() || !isSettledInLanes_; }

    /// Which of `lanes` have a wall on the way along `offset`.
    [[gnu::noinline]] Mask isBlocked(LaneVector<D> offset, Mask lanes) const
    {
        lanes = lanes & live_;
        if (!any(lanes))
            return lanes;
        Mask blocked(false);
        Mask doubt = isSettledInLanes_ ? Mask(false) : lanes;
        const LaneVector<2> way{offset.x(), offset.y()};
        for (std::size_t index = 0; isSettledInLanes_ && index < occluders_.size(); ++index)
            judge(occluders_[index], way, lanes & ~blocked, blocked, doubt);

        for (unsigned bits = bitsOf(doubt & ~blocked); bits != 0; bits &= bits - 1) {
            const int lane = std::countr_zero(bits);
            if (terrain_.blocksSight(inLane(position_, lane), inLane(offset, lane)))
                blocked = blocked | onlyLane(lane);
        }
        return blocked;
    }

private:
    /// A stroke, and where the agents are along it and to its left.
    struct Occluder {
        LaneVector<2> eye;
        Lanes margin; ///< Far more than any rounding.
        const WallTree::Stroke* stroke = nullptr;
    };

    /// A buffer for this thread, so that steps do not allocate.
    static std::vector<Occluder>& room()
    {
        thread_local std::vector<Occluder> occluders;
        return occluders;
    }

    template <bool Wraps>
    void findScreens(const WallTree& tree, const WallSearch& search, const Lanes& reach)
    {
        constexpr std::size_t most = 128; // beyond which the terrain's own index is quicker
        search.forEach<Wraps>(tree.root(), reach, [&](int number) {
            const WallTree::Wall& wall = tree.walls()[number];
            const Lanes margin = (reach + wall.size) * 0x1p-14F;
            const auto add = [&](int index) {
                const WallTree::Stroke& stroke = tree.strokes()[index];
                const LaneVector<2> along{stroke.along[0], stroke.along[1]};
                const LaneVector<2> offset = search.offsetFrom<Wraps>(stroke);
                const LaneVector<2> eye{dot(along, offset), cross(along, offset) - stroke.height};
                const Lanes apart
                    = max(max(stroke.first - eye.x(), eye.x() - stroke.last), abs(eye.y()));
                if (occluders_.size() <= most
                    && any(live_ & (apart <= reach + stroke.radius + margin)))
                    occluders_.push_back({eye, margin, &stroke});
            };
            if (wall.root >= 0)
                return search.forEach<Wraps>(wall.root, reach, add);
            for (int index = wall.first; index < wall.first + wall.count; ++index)
                add(index);
        });
        isSettledInLanes_ = occluders_.size() <= most;
    }

    static void judge(const Occluder& occluder, const LaneVector<2>& way, const Mask& lanes,
                      Mask& blocked, Mask& doubt)
    {
        const auto& [eye, margin, stroke] = occluder;
        const LaneVector<2> along{stroke->along[0], stroke->along[1]};
        const LaneVector<2> step{dot(along, way), cross(along, way)};
        const LaneVector<2> end = eye + step;
        const Lanes outer = stroke->radius + margin;
        const Lanes low = min(eye.y(), end.y());
        const Lanes high = max(eye.y(), end.y());
        const Mask isNear = lanes & (low <= outer) & (high >= -outer)
                          & (min(eye.x(), end.x()) <= stroke->last + outer)
                          & (max(eye.x(), end.x()) >= stroke->first - outer);
        if (!any(isNear))
            return;

        // How far to the left of the line of sight the stroke's ends are, times its length.
        const Lanes squared = dot(step, step);
        const Lanes length = sqrt(squared);
        const std::array<LaneVector<2>, 2> toEnds{
            {{stroke->first - eye.x(), -eye.y()}, {stroke->last - eye.x(), -eye.y()}}};
        const std::array<Lanes, 2> left{cross(step, toEnds[0]), cross(step, toEnds[1])};
        const Lanes least = min(left[0], left[1]);
        const Lanes most = max(left[0], left[1]);
        doubt = doubt
              | (isNear
                 & (((least <= outer * length) & (most >= -outer * length)) | (length < margin)));
        if (stroke->fit != WallTree::Fit::Exact)
            return;

        Mask isMet = (low < -margin) & (high > margin) & (least < -margin * length)
                   & (most > margin * length);
        for (std::size_t index = 0; index < toEnds.size(); ++index) {
            const Lanes ahead = dot(step, toEnds[index]);
            isMet = isMet
                  | ((abs(left[index]) < (stroke->radius - margin) * length) & (ahead > Lanes(0))
                     & (ahead < squared));
        }
        blocked = blocked | (isNear & isMet & (length >= margin));
    }

    const Terrain& terrain_;
    std::vector<Occluder>& occluders_;
    LaneVector<D> position_;
    Mask live_;
    bool isSettledInLanes_ = true;
};

} // namespace volery::detail
