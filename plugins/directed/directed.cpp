#include "goals.h"
#include "volery/behaviour/boid_rules.h"

namespace volery {
namespace {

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
        .help = "The share of each step's velocity that points at the goal. A group with 0 is "
                "uninformed.",
        .section = "Goal",
        .colour = "#d55e00",
    });
    Parameter navigate = flag({
        .key = "navigate",
        .initial = 1,
        .help = "Follow the shortest way round the walls, instead of heading straight at the goal.",
    });
    Parameter goalDirection = optionalNumber({
        .key = "goal_direction",
        .allowed = {-1e6, 1e6},
        .slider = {-180, 180},
        .unit = "°",
        .help = "A direction to migrate in without end. While it is set, goal markers are ignored.",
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

        Motion<D> decide(const Surroundings<D>& around) const
        {
            const BoidSteering<D> steering = rules.steering(around);
            const auto [way, weight] = model.aimOf(self);
            const Lanes alpha = weight * steering.spare;
            const LaneVector<D> toGoal = way * self[model.maxSpeed];
            const LaneVector<D> withFlock
                = self.velocity() + steering.acceleration * Lanes(self.dt());

            rules.show(around, 1.F - alpha);
            self.show("goal", (toGoal - self.velocity()) * (alpha / self.dt()));
            const LaneVector<D> blend = toGoal * alpha + withFlock * (1.F - alpha);
            return withinLimits(model, self, where(alpha > Lanes(0), blend, withFlock));
        }
    };

    std::shared_ptr<const Prepared>
    prepare(const View& view, const std::shared_ptr<const Prepared>& previous) const override
    {
        if (view.terrain->layout().walls.empty() || !doesAnyGroupNavigate(view))
            return nullptr;
        return Routes::of(view, std::static_pointer_cast<const Routes>(previous));
    }

    std::vector<std::string> warnings(const View& view) const override
    {
        std::vector<std::string> texts;
        if (view.prepared<Routes>() != nullptr && isAnyCutOff(view))
            texts.emplace_back("A goal is unreachable: walls cut it off from some agents, which "
                               "steer straight at it.");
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
        double sum = 0;
        int count = 0;
        forEachBatch(view, 0, view.count, [&]<int D>(const Batch<D>& self) {
            const NearestGoals<D> goals(self);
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
        LaneVector<D> way; ///< A unit vector, or zero on the goal itself.
        Lanes weight;      ///< 0 for an agent without a goal.
    };

    template <int D>
    [[gnu::noinline]] Aim<D> aimOf(const Batch<D>& self) const
    {
        NearestGoals<D> goals(self);
        if (const auto* routes = self.view().template prepared<Routes>())
            goals.navigate(navigators(self), *routes);

        Aim<D> aim{unit(goals.offset()), self[goalWeight]};
        const Mask migrating = self.has(goalDirection);
        if (any(migrating)) {
            const LaneVector<2> level = direction(where(migrating, self[goalDirection]));
            const auto bearing
                = LaneVector<D>::of([&](int axis) { return axis < 2 ? level[axis] : Lanes(0); });
            aim.way = where(migrating, bearing, aim.way);
        }
        aim.weight = where(goals.exist() | migrating, aim.weight);
        return aim;
    }

    template <int D>
    Mask navigators(const Batch<D>& self) const
    {
        return (self[navigate] * self[goalWeight] > Lanes(0)) & ~self.has(goalDirection);
    }

    bool doesAnyGroupNavigate(const View& view) const
    {
        const ParameterTable& table = *view.parameters;
        for (int group = 0; group < table.groups; ++group) {
            const auto isItsGoal = [&](const PlacedMarker& marker) {
                return marker.kind == MarkerKind::Goal
                    && (marker.group < 0 || marker.group == group);
            };
            if (table.value(navigate, group) * table.value(goalWeight, group) > 0
                && !table.has(goalDirection, group) && std::ranges::any_of(view.markers, isItsGoal))
                return true;
        }
        return false;
    }

    /// This is asked at every step while a goal moves, so a large flock is sampled, in runs of rows
    /// that differ from one time to the next.
    bool isAnyCutOff(const View& view) const
    {
        constexpr int runLength = 16;
        const int stride = view.count / 4096 + 1;
        bool found = false;
        const auto firstRun = static_cast<int>(view.dice.key("sample") % stride);
        for (int row = firstRun * runLength; row < view.count && !found;
             row += stride * runLength) {
            forEachBatch(view, row, std::min(row + runLength, view.count), [&](const auto& self) {
                found |= !NearestGoals(self).navigate(navigators(self), *view.prepared<Routes>());
            });
        }
        return found;
    }
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Flocking<volery::Directed>)
