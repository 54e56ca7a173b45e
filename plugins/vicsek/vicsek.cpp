#include "volery/behaviour/constant_speed.h"

using namespace volery;

/// Vicsek et al. (1995), with the vectorial noise of Grégoire and Chaté (2004) as a choice.
struct Vicsek : Behaviour {
    Vicsek()
        : Behaviour(
            {.name = "vicsek",
             .title = "Vicsek",
             .description = "Take the mean heading of those nearby, with an error.",
             .place = 6,
             .markers = {MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Predator}})
    {
        rule("alignment", radius);
    }

    enum NoiseKind { Angular, Vectorial };

    Parameter speed = startSpeed({.key = "speed",
                                  .initial = 2.5,
                                  .allowed = {0, 1e6},
                                  .slider = {0, 10},
                                  .unit = "length/time",
                                  .help = "Every agent moves at this speed.",
                                  .section = "Rules"});
    Radius radius = radiusAllRound({.key = "radius",
                                    .initial = 50,
                                    .allowed = {0, 1e9},
                                    .slider = {0, 200},
                                    .unit = "length",
                                    .help = "An agent aligns with those nearer than this.",
                                    .colour = "#009e73"});
    Parameter noise = number({.key = "noise",
                              .initial = 0.08,
                              .allowed = {0, 1},
                              .help = "The size of the error. Angular noise of 1 is a full turn."});
    Parameter noiseKind = choice({.key = "noise_kind",
                                  .choices = {"angular", "vectorial"},
                                  .help = "Turn the mean heading, or add a random vector to it."});

    template <int D>
    struct Kernel {
        const Vicsek& model;
        const Senses<D>& self;
        Reach reach = self.reach(model.radius);
        LaneVector<D> headings = zeroVector<D>();
        Lanes count = Lanes(1);

        void meet(const Neighbour<D>& other)
        {
            addWhere(other.isWithin(reach), headings, other.heading());
            addWhere(other.isWithin(reach), count, Lanes(1));
        }

        Motion<D> decide(const Surroundings<D>& around) const
        {
            const auto [alignment, size] = polar(headings + self.heading());
            self.show("alignment", alignment);
            const LaneVector<D> wish = alignment + pushFrom(self, around);
            const Mask angular = self[model.noiseKind] == Lanes(Angular);
            const Lanes spread = 180.F * where(angular, self[model.noise], Lanes(1));
            const LaneVector<D> desired = normalised(self, wish);
            const LaneVector<D> random = withinCone(self, desired, spread);
            const LaneVector<D> jolted = wish * size + random * (self[model.noise] * count);
            const LaneVector<D> heading = where(angular, random, headingFor(self, jolted));
            self.showLimit("noise", heading - desired);
            return atSpeed(self, heading, self[model.speed]);
        }
    };
};

VOLERY_BEHAVIOUR(Flocking<Vicsek>)
