#pragma once

#include "volery/behaviour/batch.h"

namespace volery {

using IndexLanes = xsimd::batch<std::int32_t, Architecture>;

/// A cell for each agent of a batch.
struct Spot {
    IndexLanes cell; ///< Some cell of the grid even where it is not `reachable`.
    Mask reachable;  ///< False in or behind a wall, and outside the world.

    Lanes valueIn(const Field& field) const { return Lanes::gather(field.values.data(), cell); }
};

/// Finds the cells of a field that lie round the agents of a batch, up to `range` away.
class Feelers {
public:
    Feelers(const Batch<2>& self, const FieldGrid& grid, const Lanes& range)
        : self_(self)
        , grid_(grid)
        , position_(self.position())
        , nearSolids_(grid.hasSolids() ? lanesNearSolids(range) : 0)
    {
    }

    Spot at(const LaneVector<2>& offset) const
    {
        const LaneVector<2> point = position_ + offset;
        Mask inside(true);
        const IndexLanes column = cellsAlong(grid_.axis(0), point.x(), inside);
        const IndexLanes row = cellsAlong(grid_.axis(1), point.y(), inside);
        const Spot spot{row * IndexLanes(grid_.columns()) + column, inside};
        return nearSolids_ == 0 ? spot : amongSolids(spot, offset);
    }

    /// Gives the inspector a sensor. It costs nothing while nobody is inspecting.
    void show(const LaneVector<2>& offset, const Spot& spot, const Lanes& reading) const
    {
        if (self_.explanation() != nullptr)
            addSensor(offset, where(spot.reachable, Lanes(1)), reading);
    }

private:
    IndexLanes cellsAlong(const FieldGrid::Axis& axis, const Lanes& coordinate, Mask& inside) const
    {
        Lanes place = coordinate + axis.origin;
        if (grid_.wraps())
            place -= axis.span * xsimd::floor(place * (1 / axis.span));
        else
            inside = inside & (place >= Lanes(0)) & (place < Lanes(axis.span));
        const auto cell = xsimd::batch_cast<std::int32_t>(place * axis.scale);
        return min(max(cell, IndexLanes(0)), IndexLanes(axis.cells - 1));
    }

    /// A bit for each lane.
    [[gnu::noinline]] unsigned lanesNearSolids(Lanes range) const
    {
        const auto ranges = unpacked(range + grid_.cellSize());
        unsigned near = 0;
        for (int lane = 0; lane < self_.count(); ++lane)
            near |= grid_.terrain().isNear(positionOf(lane), ranges[lane]) ? 1U << lane : 0;
        return near;
    }

    [[gnu::noinline]] Spot amongSolids(Spot spot, LaneVector<2> offset) const
    {
        const auto x = unpacked(offset.x());
        const auto y = unpacked(offset.y());
        auto cells = std::bit_cast<std::array<std::int32_t, laneCount>>(spot.cell);
        const auto isReachable = [&](int lane) {
            if ((nearSolids_ >> lane & 1U) == 0)
                return true;
            const int cell = grid_.cellSeen(positionOf(lane), {x[lane], y[lane], 0});
            cells[lane] = std::max(cell, 0);
            return cell >= 0;
        };
        const Mask reachable = spot.reachable & (gathered(self_.count(), isReachable) > Lanes(0));
        return {IndexLanes::load_unaligned(cells.data()), reachable};
    }

    [[gnu::noinline]] void addSensor(LaneVector<2> offset, Lanes reachable, Lanes reading) const
    {
        self_.explanation()->sensors.push_back(
            {{unpacked(offset.x())[0], unpacked(offset.y())[0], 0},
             unpacked(reachable)[0] != 0 ? std::optional<double>(unpacked(reading)[0])
                                         : std::nullopt});
    }

    Vec3f positionOf(int lane) const { return self_.view().position.at(self_.first() + lane); }

    const Batch<2>& self_;
    const FieldGrid& grid_;
    LaneVector<2> position_;
    unsigned nearSolids_;
};

} // namespace volery
