#pragma once

#include "volery/behaviour/batch.h"
#include "volery/behaviour/wall_sight.h"

namespace volery {

/// A radius, ready for the neighbour loop.
struct Reach {
    Lanes radius;
    Lanes squared;
    Lanes edge;         ///< The cosine of half the field of view, times its own size.
    bool blind = false; ///< Whether any lane has a blind spot.
};

/// One other agent, as each agent of a batch perceives it.
template <int D>
struct Neighbour {
    const View& view;
    int row;
    LaneVector<D> offset;
    Lanes distanceSquared; ///< Infinite for the agent itself, and for one hidden behind a wall.
    const LaneVector<D>& observerHeading;
    bool blindSpots; ///< A constant in each loop, so that full vision costs not even a test.

    /// Which agents of the batch have it as a neighbour.
    Mask isWithin(const Reach& reach) const
    {
        const Mask near = distanceSquared < reach.squared;
        if (!blindSpots || !reach.blind)
            return near;
        const Lanes ahead = dot(observerHeading, offset);
        return near & (ahead * abs(ahead) >= reach.edge * distanceSquared);
    }

    /// The unit vector towards it; zero if it is on the very same point.
    LaneVector<D> direction() const
    {
        return offset / sqrt(max(distanceSquared, Lanes(std::numeric_limits<float>::min())));
    }

    LaneVector<D> velocity() const { return broadcast(view.velocity); }
    LaneVector<D> heading() const { return broadcast(view.heading); }
    Lanes operator[](ColumnKey column) const { return Lanes(view.column(column)[row]); }
    int group() const { return view.group[row]; }

private:
    LaneVector<D> broadcast(const Axes<const float>& axes) const
    {
        return LaneVector<D>::of([&](int axis) { return Lanes(axes[axis][row]); });
    }
};

/// A batch that also perceives its neighbours.
template <int D>
class Senses : public Batch<D> {
public:
    Senses(const Batch<D>& batch, const Declaration& declaration)
        : Batch<D>(batch)
        , declaration_(declaration)
    {
    }

    /// In degrees, for a radius of the given kind.
    Lanes fieldOfView(Sight sight) const
    {
        const bool limited = sight == Sight::FieldOfView && declaration_.fieldOfView;
        return limited ? (*this)[*declaration_.fieldOfView] : Lanes(360);
    }

    Reach reach(const Radius& radius) const
    {
        const Lanes size = (*this)[radius];
        const Lanes angle = fieldOfView(radius.sight);
        const Mask blind = angle < Lanes(360);
        if (!any(blind))
            return {size, size * size, Lanes(0), false};
        const Lanes cosine = direction(angle * 0.5F).x();
        return {size, size * size, where(blind, cosine * abs(cosine), Lanes(-2)), true};
    }

    /// Calls `meet` with a `Neighbour<D>` for every agent that may be within a declared radius.
    /// They come in row order, so each agent adds up its neighbours in one order at any width.
    template <typename Meet>
    void forEachNeighbour(const Meet& meet) const
    {
        if (any(fieldOfView(Sight::FieldOfView) < Lanes(360)))
            visitAll<true>(meet);
        else
            visitAll<false>(meet);
    }

private:
    /// What a loop has to look out for. Each includes those before it.
    enum class Care { None, Self, Wrap, Walls };

    template <bool BlindSpots, typename Meet>
    void visitAll(const Meet& meet) const
    {
        if (this->view().wallsBlockSight) [[unlikely]] {
            const detail::WallSight<D> walls(*this->view().terrain, this->position(),
                                             largestRadius(), this->count());
            if (walls.mayBeBlocked()) {
                for (const Candidates& rows : this->candidates())
                    visit<Care::Walls, true>(rows, meet, &walls);
                return;
            }
        }
        for (const Candidates& rows : this->candidates()) {
            if (rows.wrapped)
                visit<Care::Wrap, BlindSpots>(rows, meet);
            else if (rows.begin <= this->first() && this->first() < rows.end)
                visit<Care::Self, BlindSpots>(rows, meet);
            else
                visit<Care::None, BlindSpots>(rows, meet);
        }
    }

    template <Care Needed, bool BlindSpots, typename Meet>
    void visit(const Candidates& rows, const Meet& meet,
               const detail::WallSight<D>* walls = nullptr) const
    {
        const View& view = this->view();
        const LaneVector<D> position = this->position();
        const LaneVector<D> heading = this->heading();
        const Vec3f span = view.world.span();
        const bool wrapped = Needed == Care::Wrap || (Needed == Care::Walls && rows.wrapped);
        const Lanes never(std::numeric_limits<float>::infinity());
        const Lanes radius = Needed == Care::Walls ? largestRadius() : Lanes(0);
        const WordLanes ids = WordLanes::load_unaligned(view.id + this->first());

        for (int row = rows.begin; row < rows.end; ++row) {
            const auto offset = LaneVector<D>::of([&](int axis) {
                const Lanes other(view.position[axis][row]);
                return wrapped ? this->wrappedOffset(position[axis], other, span[axis])
                               : other - position[axis];
            });
            Lanes squared = dot(offset, offset);
            if constexpr (Needed >= Care::Self)
                squared
                    = where(std::bit_cast<Mask>(ids == WordLanes(view.id[row])), never, squared);
            if constexpr (Needed == Care::Walls)
                squared
                    = where(walls->isBlocked(offset, squared < radius * radius), never, squared);
            meet(Neighbour<D>{view, row, offset, squared, heading, BlindSpots});
        }
    }

    Lanes largestRadius() const
    {
        Lanes result(0);
        for (const Radius& radius : declaration_.radii)
            result = max(result, (*this)[radius]);
        return result;
    }

    const Declaration& declaration_;
};

} // namespace volery
