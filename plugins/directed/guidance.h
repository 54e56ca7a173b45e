#pragma once

#include "cornering.h"
#include "goals.h"
#include "swerving.h"
#include "volery/behaviour/kit/boid_limits.h"
#include "volery/behaviour/surroundings.h"

namespace volery {

/// It rises from 0 to 1 as the delay goes from the patience to one and a half times that.
inline Lanes urgencyOf(const Lanes& delay, const Lanes& patience)
{
    const Lanes excess = min(2.F * (delay - patience) / patience, Lanes(1));
    return where(delay > patience, excess * excess);
}

/// What keeps the `guided` agents of a batch, which have a way to a goal, from being held off it.
template <int D>
class Guidance {
public:
    Guidance(const BoidParameters& model, const Batch<D>& self, const Goals<D>& goals,
             const Mask& guided)
        : model_(model)
        , self_(self)
        , goals_(goals)
        , guided_(guided)
        , leg_(goals.leg())
    {
    }

    /// Unless they prevent a collision, walls and obstacles may not push against the way. Obstacles
    /// push from afar and would fling agents off it, so they are also held to half the goal's
    /// `pull`.
    void easePush(Surroundings<D>& around, const Lanes& pull) const
    {
        const auto [away, strength] = polar(around.obstacles.vector);
        const Mask tooStrong = strength > 0.5F * pull;
        const LaneVector<D> obstacles
            = where(tooStrong, away * (0.5F * pull), around.obstacles.vector);
        const Lanes along = min(dot(around.walls.vector + obstacles, leg_.direction), Lanes(0));
        const Mask hindered = guided_ & (tooStrong | (along < Lanes(0)));
        if (!any(hindered))
            return;
        const Mask eased = hindered & ~wouldCollide(hindered);
        around.obstacles.vector = where(eased, obstacles, around.obstacles.vector);
        around.walls.vector
            = where(eased, around.walls.vector - leg_.direction * along, around.walls.vector);
    }

    /// The delay grows while an agent goes along its way at less than half its maximum speed, and
    /// shrinks while it is faster. Arriving clears it, and so does fleeing, as danger comes first.
    /// In a large flock that gathers round a goal it grows slowly, or all would press in at once.
    Lanes delayAfter(const Lanes& delay, const Lanes& patience, const Rule<D>& predators) const
    {
        // Short steps are counted several at once, or rounding would swallow them.
        const auto atOnce = static_cast<std::int64_t>(std::clamp(0.0625 / self_.dt(), 1.0, 1e12));
        const float time
            = self_.view().step % atOnce == 0 ? self_.dt() * static_cast<float>(atOnce) : 0;
        const Lanes maxSpeed = self_[model_.maxSpeed];
        const Lanes along = dot(self_.velocity(), leg_.direction);
        const Lanes pace = 2.F * min(max(along, -maxSpeed), maxSpeed) / maxSpeed;
        const Mask gathering = areGathering();
        Lanes rate = 1.F - pace;
        if (const Mask waiting = gathering & (pace < Lanes(1)); time > 0 && any(waiting))
            rate = where(waiting, rate / max(agentsAhead() / 100.F, Lanes(1)), rate);
        const Mask counts = guided_ & (maxSpeed > Lanes(0)) & ~isNonZero(predators.vector)
                          & ~haveArrived(gathering);
        return where(counts, min(max(delay + rate * time, Lanes(0)), 1.75F * patience));
    }

    /// What impatient agents aim for in place of `ahead`, which is full speed along the way.
    [[gnu::noinline]] LaneVector<D> urgentVelocity(LaneVector<D> ahead, const Lanes& urgency) const
    {
        const Lanes maxSpeed = self_[model_.maxSpeed];
        ahead = where((urgency > Lanes(0)) & wouldCircle(), self_.heading() * maxSpeed, ahead);

        const Mask cornering = (urgency == Lanes(1)) & goals_.areDiverted() & ~turnsSlowly()
                             & (leg_.length < maxSpeed * (2 * self_.dt()));
        const auto asked = unpacked(where(cornering, Lanes(1)));
        const auto least = unpacked(self_[model_.minSpeed]);
        const auto most = unpacked(maxSpeed);
        std::array<Vec3f, laneCount> found{};
        for (int lane = 0; lane < self_.count(); ++lane) {
            if (asked[lane] != 0)
                found[lane] = rounded(velocityRoundCorner(self_.view(), self_.first() + lane,
                                                          least[lane], most[lane]));
        }
        return where(cornering, together(found), ahead);
    }

    /// Replaces the steps that would remove guided agents, whatever steered them there.
    [[gnu::noinline]] Motion<D> swerved(const Motion<D>& motion) const
    {
        const View& view = self_.view();
        const auto asked = unpacked(where(guided_, Lanes(1)));
        const auto outlets = unpacked(where(areGathering(), goals_.marker(), Lanes(-1)));
        const auto least = unpacked(self_[model_.minSpeed]);
        const auto most = unpacked(self_[model_.maxSpeed]);
        const auto turns = unpacked(min(boidTurnLimit(model_, self_), Lanes(180)));
        const auto ways = eachOf(leg_.direction);
        auto velocities = eachOf(motion.velocity);
        auto headings = eachOf(motion.heading);
        for (int lane = 0; lane < self_.count(); ++lane) {
            if (asked[lane] == 0)
                continue;
            std::optional<Vec3> outlet;
            if (outlets[lane] >= 0)
                outlet = widened(view.markers[static_cast<int>(outlets[lane])].position);
            const Swerving swerving(view, self_.first() + lane,
                                    {least[lane], most[lane], turns[lane]}, outlet);
            if (const auto step = swerving.insteadOf(velocities[lane], widened(ways[lane]))) {
                velocities[lane] = rounded(step->heading * step->speed);
                headings[lane] = rounded(step->heading);
            }
        }
        const Motion<D> result{together(velocities), together(headings)};
        self_.showLimit("swerve", (result.velocity - motion.velocity) / Lanes(self_.dt()));
        return result;
    }

private:
    static std::array<Vec3f, laneCount> eachOf(const LaneVector<D>& vector)
    {
        std::array<Vec3f, laneCount> each{};
        for (int axis = 0; axis < D; ++axis) {
            const auto values = unpacked(vector[axis]);
            for (int lane = 0; lane < laneCount; ++lane)
                each[lane][axis] = values[lane];
        }
        return each;
    }

    static LaneVector<D> together(const std::array<Vec3f, laneCount>& each)
    {
        return LaneVector<D>::of([&](int axis) {
            return gathered(laneCount, [&](int lane) { return each[lane][axis]; });
        });
    }

    /// About how many navigating agents are nearer to each one's goal than it is itself. They are
    /// counted in a sample of rows that differs from step to step.
    [[gnu::noinline, VOLERY_FLATTEN]] Lanes agentsAhead() const
    {
        const View& view = self_.view();
        const Routes& routes = *view.template prepared<Routes>();
        const int stride = view.count / 32 + 1;
        const bool mayNotNavigate = view.parameters->groups > 1;
        const LaneVector<D> goal = goals_.offset();
        const Lanes own = dot(goal, goal);

        // The offsets are those of `Batch::offsetTo`, in fewer operations: the shortest way to a
        // point in the world can cross only the edge that the agent is nearer to.
        const bool wraps = view.world.edges == Edges::Wrap;
        const LaneVector<D> from = self_.position();
        const auto period
            = LaneVector<D>::of([&](int axis) { return Lanes(view.world.span()[axis]); });
        const LaneVector<D> half = period * Lanes(0.5F);
        const auto offOther = LaneVector<D>::of(
            [&](int axis) { return where(from[axis] < half[axis], period[axis]); });
        const LaneVector<D> fromAcross = from - (period - offOther);

        LaneCount ahead;
        for (auto row = static_cast<int>(view.dice.key("agents ahead") % stride); row < view.count;
             row += stride) {
            if (mayNotNavigate && !routes.navigates(view.group[row]))
                continue;
            const auto to
                = LaneVector<D>::of([&](int axis) { return Lanes(view.position[axis][row]); });
            LaneVector<D> offset = to - from;
            if (wraps) {
                const LaneVector<D> across = (to - offOther) - fromAcross;
                offset = LaneVector<D>::of([&](int axis) {
                    return where(abs(offset[axis]) > half[axis], across[axis], offset[axis]);
                });
            }
            const LaneVector<D> rest = goal - offset;
            ahead.add(dot(rest, rest) < own);
        }
        return ahead.total() * static_cast<float>(stride);
    }

    /// Whether flying straight on would soon meet something solid, before the way bends.
    [[gnu::noinline]] Mask wouldCollide(const Mask& lanes) const
    {
        constexpr float soon = 16; // about the time that the default push takes to turn an agent
        const View& view = self_.view();
        const auto ranges
            = unpacked(where(lanes, min(leg_.length, soon * polar(self_.velocity()).length)));
        const auto collides = [&](int lane) {
            const int row = self_.first() + lane;
            return ranges[lane] > 0
                && view.terrain->solids().firstHit(widened(view.position.at(row)),
                                                   widened(view.heading.at(row) * ranges[lane]),
                                                   view.group[row], 0);
        };
        return gathered(self_.count(), collides) > Lanes(0);
    }

    /// Those in sight of a goal that is in no exit, so that agents stay there.
    Mask areGathering() const
    {
        const Routes& routes = *self_.view().template prepared<Routes>();
        const auto markers
            = unpacked(where(guided_ & goals_.areOnLastLeg(), goals_.marker(), Lanes(-1)));
        const auto stays = [&](int lane) {
            return markers[lane] >= 0 && !routes.isInExit(static_cast<std::size_t>(markers[lane]));
        };
        return gathered(self_.count(), stays) > Lanes(0);
    }

    /// Within the goal's radius.
    Mask haveArrived(const Mask& gathering) const
    {
        const View& view = self_.view();
        const auto markers = unpacked(where(gathering, goals_.marker()));
        const Lanes radius = gathered(self_.count(), [&](int lane) {
            return Routes::arrivalRadius(view, static_cast<std::size_t>(markers[lane]));
        });
        return gathering & (leg_.length <= max(radius, self_[model_.maxSpeed] * (self_.dt() / 2)));
    }

    /// Whether the leg ends inside the tightest turn that `max_turn_rate` allows. Such an agent
    /// has to fly on, until it can turn back with room to spare.
    Mask wouldCircle() const
    {
        const Lanes rate = self_[model_.maxTurnRate];
        const Lanes radius = self_[model_.maxSpeed] * (180 / std::numbers::pi_v<float>) / rate;
        const Lanes ahead = dot(leg_.direction, self_.heading());
        const Lanes aside = polar(leg_.direction - self_.heading() * ahead).length;
        return turnsSlowly()
             & (leg_.length < radius * where(ahead < Lanes(0), Lanes(2.5F), 2.F * aside));
    }

    Mask turnsSlowly() const
    {
        const Lanes rate = self_[model_.maxTurnRate];
        return (rate > Lanes(0)) & (rate * self_.dt() < Lanes(180));
    }

    const BoidParameters& model_;
    const Batch<D>& self_;
    const Goals<D>& goals_;
    Mask guided_;
    Polar<D> leg_;
};

} // namespace volery
