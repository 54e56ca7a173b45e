#pragma once

#include "volery/behaviour/lanes.h"
#include "volery/geometry/walls/wall_tree.h"

namespace volery::detail {

/// A bit for each lane in which `mask` holds.
inline unsigned bitsOf(const Mask& mask)
{
#if defined(__AVX512F__)
    return mask.data;
#elif defined(__AVX2__)
    return _mm256_movemask_ps(mask);
#elif defined(__SSE2__)
    return _mm_movemask_ps(mask);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < laneCount; ++lane)
        bits |= unpacked(where(mask, Lanes(1)))[lane] != 0 ? 1U << lane : 0;
    return bits;
#endif
}

/// The highest of the values, in every lane.
template <int Stride = laneCount / 2>
Lanes highest(const Lanes& values)
{
    const auto exchanged = [&]<std::size_t... Lane>(std::index_sequence<Lane...>)
    {
        return Lanes(__builtin_shufflevector(values.data, values.data, (Lane ^ Stride)...));
    };
    const Lanes higher = max(values, exchanged(std::make_index_sequence<laneCount>()));
    if constexpr (Stride > 1)
        return highest<Stride / 2>(higher);
    else
        return higher;
}

inline Mask firstLanes(int count)
{
    return std::bit_cast<Mask>(laneNumbers() < WordLanes(count));
}

inline Mask onlyLane(int lane)
{
    return std::bit_cast<Mask>(laneNumbers() == WordLanes(lane));
}

template <int D>
Vec3f inLane(const LaneVector<D>& vector, int lane)
{
    return Vec3f::of([&](int axis) { return axis < D ? unpacked(vector[axis])[lane] : 0; });
}

/// Finds what a `WallTree` has near the agents in the `active` lanes. Unless it `wraps()`, its
/// functions may be told not to look across edges, which is quicker and gives the same results.
class WallSearch {
public:
    static constexpr float endless = std::numeric_limits<float>::infinity();

    /// Distances from a wall are good to this share of themselves and its size.
    static constexpr float precision = 0x1p-21F;

    WallSearch(const WallTree& tree, const World& world, const LaneVector<2>& position,
               const Lanes& range, const Mask& active)
        : tree_(tree)
        , span_{world.span().x(), world.span().y()}
        , position_(position)
    {
        for (int axis = 0; axis < 2; ++axis) {
            const Lanes& place = position[axis];
            const Lanes high = highest(where(active, place, Lanes(-endless)));
            const Lanes low = -highest(where(active, -place, Lanes(-endless)));
            middle_[axis] = (high + low) * 0.5F;
            halfSize_[axis] = (high - low) * 0.5F + max(high, -low) * 0x1p-20F;
            if (world.edges != Edges::Wrap)
                continue;
            const Mask nearEdge = min(place, span_[axis] - place) <= range * 1.01F;
            halfPeriod_[axis] = where(nearEdge, Lanes(span_[axis] / 2), Lanes(endless));
            wraps_ = wraps_ || any(nearEdge & active);
        }
    }

    /// Whether any active agent has a wrapped edge in range.
    bool wraps() const { return wraps_; }
    float span(int axis) const { return span_[axis]; }

    /// Visits, in the tree's order, at least the things within `reach` of the box round the active
    /// agents.
    template <bool Wraps, typename Visit>
    void forEach(int root, const Lanes& reach, const Visit& visit) const
    {
        struct Branch {
            int first;
            unsigned waiting;
        };
        // Each of the three layers of `CompiledWalls` may add its levels to a tree.
        std::array<Branch, 16> path; // NOLINT(*-member-init)
        int depth = 0;
        for (int number = root;;) {
            const WallTree::Node& node = tree_.nodes()[number];
            unsigned bits = slotsOf<Wraps>(node, reach * reach);
            for (; node.isLeaf && bits != 0; bits &= bits - 1)
                visit(node.first + std::countr_zero(bits));
            if (bits != 0)
                path[depth++] = {node.first, bits};
            if (depth == 0)
                return;
            Branch& branch = path[depth - 1];
            number = branch.first + std::countr_zero(branch.waiting);
            branch.waiting &= branch.waiting - 1;
            depth -= branch.waiting == 0 ? 1 : 0;
        }
    }

    /// From a stroke's anchor, or that of its nearest copy, to each agent.
    template <bool Wraps>
    LaneVector<2> offsetFrom(const WallTree::Stroke& stroke) const
    {
        return LaneVector<2>::of([&](int axis) {
            const Lanes& place = position_[axis];
            const float anchor = stroke.anchor[axis];
            const Lanes direct = place - anchor;
            if constexpr (!Wraps)
                return direct;
            // As in `Batch::wrappedOffset`, the period comes off the larger coordinate.
            return where(
                direct > halfPeriod_[axis], (place - span_[axis]) - anchor,
                where(direct < -halfPeriod_[axis], place - (anchor - span_[axis]), direct));
        });
    }

private:
    template <bool Wraps>
    unsigned slotsOf(const WallTree::Node& node, const Lanes& limit) const
    {
        unsigned bits = 0;
#pragma GCC unroll 4
        for (int slot = 0; slot < WallTree::fanOut; slot += laneCount) {
            const auto gap = LaneVector<2>::of([&](int axis) {
                Lanes apart = abs(Lanes::load_aligned(&node.middles[axis][slot]) - middle_[axis]);
                if constexpr (Wraps)
                    apart = min(apart, abs(span_[axis] - apart) - span_[axis] * precision);
                return max(apart - halfSize_[axis]
                               - Lanes::load_aligned(&node.halfSizes[axis][slot]),
                           Lanes(0));
            });
            bits |= bitsOf(dot(gap, gap) <= limit) << slot;
        }
        return bits;
    }

    const WallTree& tree_;
    std::array<float, 2> span_;
    LaneVector<2> position_;
    LaneVector<2> middle_; ///< Of the box round the active agents.
    LaneVector<2> halfSize_;
    LaneVector<2> halfPeriod_{endless,
                              endless}; ///< Infinite for an agent that has no edge in range.
    bool wraps_ = false;
};

} // namespace volery::detail
