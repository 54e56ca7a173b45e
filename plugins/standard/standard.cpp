#include "volery/behaviour/kit/boid_rules.h"

namespace volery {
namespace {

/// Reynolds (1987), "Flocks, herds and schools: a distributed behavioral model".
class Standard : public BoidParameters {
public:
    Standard()
        : BoidParameters({
            .name = "standard",
            .title = "Standard",
            .description = "Reynolds's boids: keep apart, match velocities and stay together.",
            .place = 1,
            .markers = {MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Predator},
        })
    {
    }

    template <int D>
    struct Kernel {
        const Standard& model;
        const Senses<D>& self;
        BoidRules<D> rules{model, self};

        void meet(const Neighbour<D>& other) { rules.meet(other); }

        Motion<D> decide(const Surroundings<D>& around) const
        {
            rules.show(around);
            const LaneVector<D> change = rules.steering(around).acceleration * Lanes(self.dt());
            return accelerated(model, self, change);
        }
    };
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Flocking<volery::Standard>)
