#pragma once

#include "volery/behaviour/batch.h"

namespace volery {

using IndexLanes = xsimd::batch<std::int32_t, Architecture>;

/// A cell of a field for each agent of a batch.
struct Spot {
    std::array<std::int32_t, laneCount> cells; ///< In the grid even where not `reachable`.
    Mask reachable; ///< False in or behind a wall, and outside the world.

    /// By plain loads, whose cache misses overlap better than those of a gather instruction.
    Lanes valueIn(const Field& field) const
    {
        const float* const values = field.values.data();
        const auto load = [&]<std::size_t... Lane>(std::index_sequence<Lane...>)
        {
            return Lanes::register_type{values[cells[Lane]]...};
        };
        return load(std::make_index_sequence<laneCount>());
    }
};

/// Finds the cells of a grid that lie round the agents of a batch.
class SpotFinder {
public:
    explicit SpotFinder(const FieldGrid& grid)
        : grid_(grid)
        , across_(grid.axis(0))
        , up_(grid.axis(1))
        , wraps_(grid.wraps())
    {
    }

    /// `aim` returns the offsets. It is called again near walls, so that they need not be stored.
    template <std::size_t N, typename Aim>
    void find(const Batch<2>& self, const Aim& aim, std::array<Spot, N>& spots) const
    {
        const std::array<LaneVector<2>, N> offsets = aim(self);
        const LaneVector<2> place = self.position() + LaneVector<2>{across_.origin, up_.origin};
        const auto findOne = [&](const LaneVector<2>& offset, Spot& spot) {
            LaneVector<2> point = place + offset;
            Mask inside(true);
            if (wraps_)
                point = {across_.wrapped(point.x()), up_.wrapped(point.y())};
            else
                inside = across_.holds(point.x()) & up_.holds(point.y());
            const IndexLanes cell
                = up_.cellOf(point.y()) * across_.cells + across_.cellOf(point.x());
            cell.store_unaligned(spot.cells.data());
            spot.reachable = inside;
        };
        [&]<std::size_t... Index>(std::index_sequence<Index...>)
        {
            (findOne(std::get<Index>(offsets), std::get<Index>(spots)), ...);
        }
        (std::make_index_sequence<N>());
        if (grid_.hasSolids())
            heedSolids(self, aim, spots);
    }

private:
    /// As `FieldGrid::Axis`.
    struct Axis {
        explicit Axis(const FieldGrid::Axis& axis)
            : origin(axis.origin)
            , span(axis.span)
            , periods(1 / axis.span)
            , scale(axis.scale)
            , cells(axis.cells)
            , last(axis.cells - 1)
        {
        }

        Lanes wrapped(const Lanes& place) const
        {
            return place - span * xsimd::floor(place * periods);
        }
        Mask holds(const Lanes& place) const { return (place >= Lanes(0)) & (place < span); }
        IndexLanes cellOf(const Lanes& place) const
        {
            return min(max(xsimd::batch_cast<std::int32_t>(place * scale), IndexLanes(0)), last);
        }

        Lanes origin;
        Lanes span;
        Lanes periods;
        Lanes scale;
        IndexLanes cells;
        IndexLanes last;
    };

    template <std::size_t N, typename Aim>
    [[gnu::noinline]] void heedSolids(Batch<2> self, Aim aim, std::array<Spot, N>& spots) const
    {
        const std::array<LaneVector<2>, N> offsets = aim(self);
        Lanes reach(0);
        for (const LaneVector<2>& offset : offsets)
            reach = max(reach, largest(offset));
        const auto ranges = unpacked(reach + 2 * grid_.cellSize());

        std::array<std::array<float, laneCount>, N> hidden{};
        for (int lane = 0; lane < self.count(); ++lane) {
            const Vec3f position = self.view().position.at(self.first() + lane);
            if (!grid_.terrain().isNear(position, ranges[lane]))
                continue;
            for (std::size_t index = 0; index < N; ++index) {
                const LaneVector<2>& offset = offsets[index];
                const int cell = grid_.cellSeen(
                    position, {unpacked(offset.x())[lane], unpacked(offset.y())[lane], 0});
                spots[index].cells[lane] = std::max(cell, 0);
                hidden[index][lane] = cell < 0 ? 1.F : 0.F;
            }
        }
        for (std::size_t index = 0; index < N; ++index)
            spots[index].reachable = spots[index].reachable
                                   & (Lanes::load_unaligned(hidden[index].data()) == Lanes(0));
    }

    const FieldGrid& grid_;
    Axis across_;
    Axis up_;
    bool wraps_;
};

} // namespace volery
