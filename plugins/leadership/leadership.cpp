#include "elongation.h"
#include "volery/behaviour/kit/zonal.h"

namespace volery {
namespace {

/// Couzin, Krause, Franks and Levin (2005), "Effective leadership and decision-making in animal
/// groups on the move".
struct Leadership : Zonal {
    Leadership()
        : Zonal({.name = "leadership",
                 .title = "Leadership",
                 .description = "A few agents that prefer a direction guide the rest, who cannot "
                                "tell which they are. Nobody is informed until a group has a "
                                "preference weight, as in the example.",
                 .place = 5,
                 .markers = {MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Predator}},
                {.speed = 2.5, .maxTurnRate = 4, .noise = 1, .repulsionRadius = 12})
    {
        rule("alignment", interactionRadius);
        rule("attraction", "#f0e442");
        rule("preference", preferenceWeight);
    }

    Radius interactionRadius = radiusAllRound({
        .key = "interaction_radius",
        .initial = 72,
        .allowed = {0, 1e9},
        .slider = {0, 300},
        .unit = "length",
        .help = "An agent is drawn to those nearer than this, and aligns with them.",
        .colour = "#009e73",
    });
    Parameter preferenceWeight = number({
        .key = "preference_weight",
        .initial = 0,
        .allowed = {0, 1e6},
        .slider = {0, 2},
        .help = "How much the preferred direction counts; at 1, as much as the neighbours do. "
                "A group with 0 is uninformed.",
        .section = "Preference",
        .colour = "#d55e00",
    });
    Parameter preferredDirection = number({
        .key = "preferred_direction",
        .initial = 0,
        .allowed = {-3600, 3600},
        .slider = {-180, 180},
        .unit = "°",
        .help = "Where informed agents want to go, anticlockwise from +x.",
    });
    MetricKey elongation = metric({
        .name = "elongation",
        .help = "The flock's extent along its mean heading over its extent across it.",
    });

    std::optional<double> measure(const View& view, MetricKey key,
                                  std::optional<int> group) const override
    {
        return key == elongation ? elongationOf(view, group) : std::nullopt;
    }

    template <int D>
    struct Kernel {
        const Leadership& model;
        const Senses<D>& self;
        ZonalRules<D> rules{model, self};
        Reach reach = self.reach(model.interactionRadius);
        LaneVector<D> directions = zeroVector<D>();
        LaneVector<D> headings = zeroVector<D>();

        void meet(const Neighbour<D>& other)
        {
            const Mask near = other.isWithin(reach);
            addWhere(near, directions, rules.meet(other));
            addWhere(near, headings, other.heading());
        }

        Motion<D> decide(const Surroundings<D>& around) const
        {
            const LaneVector<D> aligned = headings + self.heading();
            const auto [social, size] = polar(rules.unlessRepelled(directions + aligned));
            const Lanes share = where(size > Lanes(0), 1.F / size);
            self.show("attraction", directions * share);
            self.show("alignment", aligned * share);

            const LaneVector<2> way = direction(self[model.preferredDirection]);
            const auto preference = LaneVector<D>::of([&](int axis) {
                return axis < 2 ? way[axis] * self[model.preferenceWeight] : Lanes(0);
            });
            self.show("preference", preference);
            return rules.steer(social + preference, around);
        }
    };
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Flocking<volery::Leadership>)
