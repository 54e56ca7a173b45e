#include "volery/geometry/walls/collision.h"

#include "volery/geometry/edges.h"

// A step is followed in doubles, as straight legs from one contact or edge to the next. Only its
// end is rounded to floats, and the rounding is itself traced as a move, so that it cannot cross a
// wall.

namespace volery {
namespace {

constexpr int mostContacts = 16;

/// Bounds the time that an absurdly fast agent can take.
constexpr int mostWraps = 1024;

class CollisionTracer {
public:
    CollisionTracer(const Stride& stride, const Solids& solids, const ShapeSet& exits,
                    Contact contact)
        : stride_(stride)
        , solids_(solids)
        , exits_(exits)
        , contact_(contact)
        , here_(widened(stride.from))
        , target_(widened(stride.to))
        , velocity_(widened(stride.velocity))
    {
        if (stride.remainder) {
            target_ += widened(stride.remainder->position);
            velocity_ += widened(stride.remainder->velocity);
        }
    }

    Travel run()
    {
        if (const auto exit = exits_.shapeAt(flat(here_)))
            return {stride_.from, stride_.velocity, Travel::Fate::Exited, *exit};
        bool going = true;
        while (going && contacts_ < mostContacts && wraps_ < mostWraps)
            going = followLeg();

        if (isBroughtToRest())
            turnAlongSurface();

        if (stride_.remainder && fate_ == Travel::Fate::Alive)
            return arrivalWithRemainder(*stride_.remainder);
        const bool unhindered = contacts_ == 0 && wraps_ == 0;
        const Vec3f position = fate_ != Travel::Fate::Alive ? clamped(solids_.world(), here_)
                             : unhindered                   ? stride_.to
                                                            : settle();
        return {position, rounded(velocity_), fate_, exit_};
    }

private:
    /// The rounded end is checked even if nothing was met, because only the exact end has been
    /// traced.
    Travel arrivalWithRemainder(const Remainder& given) const
    {
        Travel travel{.position = settle(), .velocity = stride_.velocity, .remainder = given};
        // An agent that stays put for want of room must not save up its steps for a leap.
        const Vec3 rest = here_ - widened(travel.position);
        travel.remainder.position = magnitude(rest) <= 2 * skin(here_) ? rounded(rest) : Vec3f{};
        if (contacts_ > 0) {
            travel.velocity = rounded(velocity_);
            travel.remainder.velocity = rounded(velocity_ - widened(travel.velocity));
        }
        return travel;
    }

    /// False when the step is over.
    bool followLeg()
    {
        const Vec3 way = target_ - here_;
        const auto edge = departure(solids_.world(), here_, target_);
        const double reach = edge ? edge->share : 1;
        const auto hit = solids_.firstHit(here_, way, stride_.group, margin(way * reach), reach);
        const double share = hit ? hit->share : reach;
        if (takeExit(way, share))
            return false;
        if (!hit && !edge) {
            here_ = target_;
            return false;
        }
        here_ += way * share;
        if (hit)
            meetSolid(hit->normal);
        else
            meetEdge(*edge);
        return fate_ == Travel::Fate::Alive;
    }

    /// How close to solids this leg may come. It is the same for them all and a shade less than the
    /// clearance that the agent has, so an agent that slides along a wall does not meet that wall
    /// again, nor catch on the end of the next one in line.
    double margin(const Vec3& leg) const
    {
        constexpr double shade = 1 - 0x1p-10;
        const double wanted = skin(flat(here_)) + 4096 * roundingError(magnitude(leg));
        return shade * std::max(0.0, solids_.clearance(here_, stride_.group, wanted));
    }

    bool takeExit(const Vec3& way, double limit)
    {
        exits_.forEachHit(flat(here_), flat(way), 0, limit, [&](int piece, const Hit<2>& hit) {
            exit_ = exits_.piece(piece).shape;
            fate_ = Travel::Fate::Exited;
            limit = hit.share;
        });
        if (fate_ == Travel::Fate::Exited)
            here_ += way * limit;
        return fate_ == Travel::Fate::Exited;
    }

    void meetSolid(const Vec3& normal)
    {
        ++contacts_;
        if (contact_ == Contact::Remove) {
            fate_ = Travel::Fate::Removed;
            return;
        }
        lastNormal_ = normal;
        const double rebound = contact_ == Contact::Reflect ? 2 : 1;
        target_ -= normal * (rebound * dot(target_ - here_, normal));
        velocity_ -= normal * (rebound * std::min(0.0, dot(velocity_, normal)));
    }

    /// Whether sliding has stopped the agent, head-on or in a corner. Left facing that way, it
    /// would set off into the same place at every step.
    bool isBroughtToRest() const
    {
        if (contact_ != Contact::Slide || fate_ != Travel::Fate::Alive || lastNormal_ == Vec3{})
            return false;
        const Vec3 from = widened(stride_.from);
        const bool isWedged
            = contacts_ == mostContacts
           && length(here_ - from) < length(widened(stride_.to) - from) / 64 + 4 * skin(from);
        return isWedged || length(velocity_) < length(widened(stride_.velocity)) / 1024;
    }

    /// At its speed, to the side that has more room.
    void turnAlongSurface()
    {
        const Vec3 side = leftOf(lastNormal_);
        const double reach
            = std::max(length(widened(stride_.to) - widened(stride_.from)), 1024 * skin(here_));
        const auto room = [&](const Vec3& way) {
            const auto edge = solids_.world().edges == Edges::Reflect
                                ? departure(solids_.world(), here_, here_ + way)
                                : std::nullopt;
            const double limit = edge ? edge->share : 1;
            const auto hit = solids_.firstHit(here_, way, stride_.group, margin(way) / 2, limit);
            return hit ? hit->share : limit;
        };
        const double sign = room(side * reach) >= room(side * -reach) ? 1 : -1;
        velocity_ = side * (sign * length(widened(stride_.velocity)));
    }

    void meetEdge(const Departure& edge)
    {
        here_[edge.axis] = edge.edge;
        if (solids_.world().edges == Edges::Wrap) {
            ++wraps_;
            carryAcross(solids_.world(), edge, here_, target_);
        } else if (solids_.world().edges == Edges::Reflect) {
            ++contacts_;
            target_[edge.axis] = 2 * edge.edge - target_[edge.axis];
            velocity_[edge.axis] = std::copysign(velocity_[edge.axis], edge.edge > 0 ? -1 : 1);
        } else {
            fate_ = Travel::Fate::Removed;
        }
    }

    /// The stored position for the end of the step: the closest that has half a skin of clearance,
    /// or else the clearest of those around. In a gap too narrow for floats the agent stays put.
    Vec3f settle() const
    {
        const double enough = skin(flat(here_)) / 2 + roundingError(0);
        const Vec3f closest = clamped(solids_.world(), here_);
        const double shift = length(widened(closest) - here_);
        if (solids_.clearance(widened(closest), stride_.group, enough + shift) >= enough + shift)
            return closest;

        Vec3f best = stride_.from;
        std::pair<double, double> bestMerit{0, 0};
        for (int number = 0; number < (solids_.world().dimensions() == 3 ? 27 : 9); ++number) {
            const Vec3f candidate = neighbour(closest, number);
            const Vec3 way = widened(candidate) - here_;
            const std::pair merit{solids_.clearance(widened(candidate), stride_.group, enough),
                                  -length(way)};
            if (merit > bestMerit && isInside(solids_.world(), candidate)
                && !solids_.firstHit(here_, way, stride_.group, 0)) {
                best = candidate;
                bestMerit = merit;
            }
        }
        return best;
    }

    /// The digits of `number` in base three say, for each axis: the same float, the next or the
    /// last.
    static Vec3f neighbour(Vec3f position, int number)
    {
        constexpr float largest = std::numeric_limits<float>::max();
        for (int axis = 0; number > 0; ++axis, number /= 3) {
            if (number % 3 != 0)
                position[axis]
                    = std::nextafter(position[axis], number % 3 == 1 ? largest : -largest);
        }
        return position;
    }

    const Stride& stride_;
    const Solids& solids_;
    const ShapeSet& exits_;
    Contact contact_;
    Vec3 here_;
    Vec3 target_;
    Vec3 velocity_;
    Vec3 lastNormal_; ///< Of the last solid that it met.
    int contacts_ = 0;
    int wraps_ = 0;
    Travel::Fate fate_ = Travel::Fate::Alive;
    int exit_ = 0;
};

} // namespace

Travel traceCollisions(const Stride& stride, const Solids& solids, const ShapeSet& exits,
                       Contact contact)
{
    return CollisionTracer(stride, solids, exits, contact).run();
}

bool meetsWall(const Solids& solids, Vec3 from, Vec3 to)
{
    const World& world = solids.world();
    bool met = false;
    for (int wraps = 0; !met && wraps < mostWraps; ++wraps) {
        const auto edge = world.edges == Edges::Wrap ? departure(world, from, to) : std::nullopt;
        double limit = edge ? edge->share : 1;
        solids.walls().forEachHit(flat(from), flat(to - from), 0, limit, [&](int, const Hit<2>&) {
            met = true;
            limit = 0;
        });
        if (!edge)
            break;
        from += (to - from) * edge->share;
        carryAcross(world, *edge, from, to);
    }
    return met;
}

} // namespace volery
