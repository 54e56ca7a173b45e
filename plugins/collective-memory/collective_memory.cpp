#include "site_memory.h"
#include "volery/behaviour/kit/zonal.h"

namespace volery {
namespace {

/// Couzin, Krause, James, Ruxton and Franks (2002), "Collective memory and spatial sorting in
/// animal groups". The site memory is not theirs.
///
/// The defaults make a mill of scattered agents, and of most schools. With a wider blind spot
/// or a shorter attraction, a school can instead stretch into a stream right round a wrapped world.
struct CollectiveMemory : Zonal {
    CollectiveMemory()
        : Zonal({.name = "collective-memory",
                 .title = "Collective memory",
                 .description = "Zones of repulsion, orientation and attraction make a swarm, a "
                                "mill or a school, and which one depends on the group's past.",
                 .place = 3,
                 .markers = {MarkerKind::Attractor, MarkerKind::Obstacle, MarkerKind::Predator}},
                {.speed = 3.5, .maxTurnRate = 4, .noise = 30, .repulsionRadius = 4})
    {
        rule("orientation", orientationRadius);
        rule("attraction", attractionRadius);
        rule("memory", memoryWeight);
    }

    Radius orientationRadius = radiusInView({
        .key = "orientation_radius",
        .initial = 20,
        .allowed = {0, 1e9},
        .slider = {0, 400},
        .unit = "length",
        .help = "An agent aligns with those that it sees nearer than this.",
        .colour = "#009e73",
    });
    Radius attractionRadius = radiusInView({
        .key = "attraction_radius",
        .initial = 500,
        .allowed = {0, 1e9},
        .slider = {0, 800},
        .unit = "length",
        .help = "An agent is drawn to those that it sees beyond the orientation radius and nearer "
                "than this.",
        .colour = "#f0e442",
    });
    Parameter viewAngle = fieldOfView({
        .key = "field_of_view",
        .initial = 280,
        .allowed = {0, 360},
        .unit = "°",
        .help = "The whole angle of vision round the heading. Repulsion acts all round.",
    });
    Parameter memoryWeight = number({
        .key = "memory_weight",
        .initial = 0,
        .allowed = {0, 1e6},
        .slider = {0, 2},
        .help = "The pull back to where the agent has been; at 1, as strong as its neighbours'. "
                "The published model has none.",
        .section = "Site memory",
        .colour = "#d55e00",
    });
    Parameter memoryTime = number({
        .key = "memory_time",
        .initial = 200,
        .allowed = {0, 1e12},
        .slider = {0, 2000},
        .unit = "time",
        .help = "The time over which an agent's past positions are averaged.",
    });
    SiteMemory site{{
        column({.name = "memory_x", .help = "From the agent to its remembered site, along x."}),
        column({.name = "memory_y", .help = "The same along y."}),
        column({.name = "memory_z", .help = "The same along z."}),
    }};

    void react(const View& view, const Rows& rows, Requests&) const override
    {
        site.arrive(view, rows);
    }

    template <int D>
    struct Kernel {
        const CollectiveMemory& model;
        const Senses<D>& self;
        ZonalRules<D> rules{model, self};
        Reach inner = self.reach(model.orientationRadius);
        Reach outer = self.reach(model.attractionRadius);
        LaneVector<D> headings = zeroVector<D>();
        LaneVector<D> directions = zeroVector<D>();
        Lanes partners = Lanes(0);

        void meet(const Neighbour<D>& other)
        {
            const Mask aligning = other.isWithin(inner);
            addWhere(aligning, headings, other.heading());
            addWhere(aligning, partners, Lanes(1));
            addWhere(other.isWithin(outer) & (other.distanceSquared >= inner.squared), directions,
                     rules.meet(other));
        }

        Motion<D> decide(const Surroundings<D>& around) const
        {
            const LaneVector<D> memory = unit(model.site.offset(self)) * self[model.memoryWeight];
            self.show("memory", memory);
            model.site.depart(self, self[model.memoryTime]);
            return rules.steer(social() + memory, around);
        }

        LaneVector<D> social() const
        {
            const LaneVector<D> orientation
                = unit(where(partners > Lanes(0), headings + self.heading()));
            const LaneVector<D> attraction = unit(directions);
            const auto [way, size] = polar(orientation + attraction);
            const Mask guided = size > Lanes(0);

            // With nothing to go by, the agent orients by itself.
            self.show("orientation",
                      rules.unlessRepelled(where(guided, orientation / size, self.heading())));
            self.show("attraction", rules.unlessRepelled(where(guided, attraction / size)));
            return rules.unlessRepelled(where(guided, way, self.heading()));
        }
    };
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Flocking<volery::CollectiveMemory>)
