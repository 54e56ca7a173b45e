#include "guidance.h"
#include "volery/behaviour/kit/boid_rules.h"

namespace volery {
namespace {

/// 1 - (1 - weight)^dt: what a share of `weight` in each unit of time comes to in one step.
Lanes shareOfStep(const Lanes& weight, float dt)
{
    if (dt == 1) [[likely]]
        return weight;
    // The ratio makes up for the rounding of `rest`, which would spoil a small weight.
    const Lanes rest = 1.F - weight;
    const Lanes rate = where(rest < Lanes(1), logarithm(rest) * weight / (rest - 1.F), weight);
    return where(rest > Lanes(0), faded(rate * dt), Lanes(1));
}

/// Reynolds's boids, with each step's velocity blended with one towards a goal.
class Directed : public BoidParameters {
public:
    Directed()
        : BoidParameters({
            .name = "directed",
            .title = "Directed",
            .description = "Boids that make for a goal, by the shortest way round the walls.",
            .place = 2,
            .markers
            = {MarkerKind::Goal, MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Predator},
        })
    {
        rule("goal", goalWeight);
    }

    Parameter goalWeight = number({
        .key = "goal_weight",
        .initial = 0.03,
        .allowed = {0, 1},
        .slider = {0, 0.3},
        .help = "The share of its velocity that an agent turns towards the goal in one unit of "
                "time. A group with 0 is uninformed.",
        .section = "Goal",
        .colour = "#d55e00",
    });
    Parameter navigate = flag({
        .key = "navigate",
        .initial = 1,
        .help = "Follow the shortest way round walls and obstacles, instead of heading straight at "
                "the nearest goal.",
    });
    Parameter patience = number({
        .key = "patience",
        .initial = 100,
        .allowed = {0, 1e6},
        .slider = {0, 1000},
        .unit = "time",
        .help = "How much delay a navigating agent puts up with before it starts to follow its way "
                "alone. With 0 it never does, nor swerves from deadly walls and edges.",
    });
    Parameter goalDirection = optionalNumber({
        .key = "goal_direction",
        .allowed = {-1e6, 1e6},
        .slider = {-180, 180},
        .unit = "°",
        .help = "A direction to migrate in without end. While it is set, goal markers are ignored.",
    });
    ColumnKey delay = column({
        .name = "delay",
        .help = "The time that the agent has lost on its way, against half its maximum speed.",
    });
    MetricKey goalDistance = metric({
        .name = "goal_distance",
        .unit = "length",
        .help = "The mean straight distance from an agent to its goal marker.",
    });

    template <int D>
    struct Kernel {
        const Directed& model;
        const Senses<D>& self;
        BoidRules<D> rules{model, self};

        void meet(const Neighbour<D>& other) { rules.meet(other); }

        Motion<D> decide(Surroundings<D> around) const
        {
            Goals<D> goals(self);
            const Aim<D> aim = model.aimOf(self, goals, around);
            const BoidSteering<D> steering = rules.steering(around);
            const Lanes weight = aim.weight * steering.spare;
            const Lanes alpha = shareOfStep(
                where(aim.urgency < Lanes(1), weight + (1.F - weight) * aim.urgency, Lanes(1)),
                self.dt());
            const LaneVector<D> toGoal = (aim.velocity - self.velocity()) * alpha;
            const LaneVector<D> withFlock = steering.acceleration * Lanes(self.dt());

            rules.show(around, 1.F - alpha);
            self.show("goal", toGoal / Lanes(self.dt()));
            const Motion<D> motion = accelerated(
                model, self,
                where(alpha > Lanes(0), toGoal + withFlock * (1.F - alpha), withFlock));
            if (!any(aim.careful))
                return motion;
            return Guidance<D>(model, self, goals, aim.careful).swerved(motion);
        }
    };

    std::shared_ptr<const Prepared>
    prepare(const View& view, const std::shared_ptr<const Prepared>& previous) const override
    {
        std::vector<bool> navigating(view.parameters->groups);
        for (int group = 0; group < view.parameters->groups; ++group)
            navigating[group] = doesNavigate(view, group);
        if (std::ranges::count(navigating, true) == 0)
            return nullptr;
        return Routes::of(view, navigating, std::static_pointer_cast<const Routes>(previous));
    }

    std::vector<std::string> warnings(const View& view) const override
    {
        std::vector<std::string> texts;
        const Hindrances met
            = view.prepared<Routes>() != nullptr ? hindrancesIn(view) : Hindrances{};
        if (met.cutOff)
            texts.emplace_back("A goal is unreachable: walls or obstacles cut it off from some "
                               "agents, which steer straight at it.");
        if (met.covered)
            texts.emplace_back("A goal is unreachable: it lies too deep inside a wall or obstacle "
                               "for some agents, which get as near to it as they can.");
        const auto isOutside = [&](const PlacedMarker& marker) {
            const Vec3f span = view.world.span();
            const auto isBeyond = [&](int axis) {
                return marker.position[axis] < 0 || marker.position[axis] > span[axis];
            };
            return marker.kind == MarkerKind::Goal && (isBeyond(0) || isBeyond(1) || isBeyond(2));
        };
        if (view.world.edges == Edges::Reflect && std::ranges::any_of(view.markers, isOutside))
            texts.emplace_back("A goal is unreachable: it lies beyond the reflecting edges.");
        return texts;
    }

    std::optional<double> measure(const View& view, MetricKey,
                                  std::optional<int> group) const override
    {
        const bool hasChoice
            = std::ranges::count(view.markers, MarkerKind::Goal, &PlacedMarker::kind) > 1;
        double sum = 0;
        int count = 0;
        forEachBatch(view, 0, view.count, [&]<int D>(const Batch<D>& self) {
            Goals<D> goals(self);
            if (hasChoice)
                goals.navigate(navigators(self));
            const auto distances = unpacked(where(goals.exist() & ~self.has(goalDirection),
                                                  polar(goals.offset()).length, Lanes(-1)));
            for (int lane = 0; lane < self.count(); ++lane) {
                if (distances[lane] >= 0 && (!group || view.group[self.first() + lane] == *group)) {
                    sum += distances[lane];
                    ++count;
                }
            }
        });
        return count > 0 ? std::optional(sum / count) : std::nullopt;
    }

private:
    template <int D>
    struct Aim {
        LaneVector<D> velocity;     ///< What the goal asks for.
        Lanes weight;               ///< 0 for an agent without a goal.
        Lanes urgency = Lanes(0);   ///< From 0 to 1, at which the agent heeds its way alone.
        Mask careful = Mask(false); ///< Those that swerve from what would remove them.
    };

    /// It also keeps the walls and obstacles in `around` from holding agents off their ways.
    template <int D>
    [[gnu::noinline]] Aim<D> aimOf(const Batch<D>& self, Goals<D>& goals,
                                   Surroundings<D>& around) const
    {
        goals.navigate(navigators(self));

        const Mask migrating = self.has(goalDirection);
        Aim<D> aim{goals.leg().direction * self[maxSpeed],
                   where(goals.exist() | migrating, self[goalWeight])};
        if (any(migrating)) {
            const LaneVector<2> level = direction(where(migrating, self[goalDirection]));
            const auto bearing
                = LaneVector<D>::of([&](int axis) { return axis < 2 ? level[axis] : Lanes(0); });
            aim.velocity = where(migrating, bearing * self[maxSpeed], aim.velocity);
        }

        const Mask guided = navigators(self) & goals.exist() & ~goals.areCutOff();
        if (!any(guided)) {
            self.set(delay, Lanes(0));
            return aim;
        }
        const Guidance<D> guidance(*this, self, goals, guided);
        guidance.easePush(around, aim.weight * self[maxSpeed]);
        const Lanes limit = self[patience];
        const Lanes lost = guidance.delayAfter(self[delay], limit, around.predators);
        self.set(delay, lost);
        if (isDeadly(self.view()))
            aim.careful = guided & (limit > Lanes(0));
        aim.urgency = urgencyOf(lost, limit);
        if (any(aim.urgency > Lanes(0)))
            aim.velocity = guidance.urgentVelocity(aim.velocity, aim.urgency);
        return aim;
    }

    template <int D>
    Mask navigators(const Batch<D>& self) const
    {
        return (self[navigate] * self[goalWeight] > Lanes(0)) & ~self.has(goalDirection);
    }

    bool doesNavigate(const View& view, int group) const
    {
        const ParameterTable& table = *view.parameters;
        const auto isItsGoal = [&](const PlacedMarker& marker) {
            return marker.kind == MarkerKind::Goal && (marker.group < 0 || marker.group == group);
        };
        return table.value(navigate, group) * table.value(goalWeight, group) > 0
            && !table.has(goalDirection, group) && std::ranges::any_of(view.markers, isItsGoal);
    }

    struct Hindrances {
        bool cutOff = false;
        bool covered = false;
    };

    /// This is asked at every step while a goal or wall moves, so the flock is sampled, in runs of
    /// rows that differ from one time to the next. Now and then the sample is large.
    Hindrances hindrancesIn(const View& view) const
    {
        constexpr int runLength = 16;
        const int stride = view.count / (view.step % 256 == 0 ? 4096 : 64) + 1;
        Hindrances found;
        const auto firstRun = static_cast<int>(view.dice.key("sample") % stride);
        for (int row = firstRun * runLength; row < view.count && !found.cutOff;
             row += stride * runLength) {
            forEachBatch(view, row, std::min(row + runLength, view.count), [&](const auto& self) {
                Goals goals(self);
                goals.navigate(navigators(self));
                found.cutOff |= any(goals.areCutOff());
                found.covered |= any(goals.fallShort());
            });
        }
        return found;
    }
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Flocking<volery::Directed>)
