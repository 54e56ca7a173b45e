#pragma once

#include "volery/behaviour/batch.h"
#include "volery/behaviour/wall_push.h"

namespace volery {

/// A steering vector, with the total strength of those of its sources that act.
template <int D>
struct Rule {
    LaneVector<D> vector = zeroVector<D>();
    Lanes weight = Lanes(0);

    void add(const LaneVector<D>& term, const Lanes& strength)
    {
        vector += term;
        weight += where(isNonZero(term), strength);
    }
};

/// How walls and markers steer a batch.
template <int D>
struct Surroundings {
    Rule<D> walls;
    Rule<D> obstacles;
    Rule<D> predators;
    Rule<D> attractors;

    LaneVector<D> sum() const
    {
        return walls.vector + obstacles.vector + predators.vector + attractors.vector;
    }
};

namespace detail {

template <int D>
void addMarker(Surroundings<D>& result, const Batch<D>& self, const PlacedMarker& marker)
{
    const LaneVector<D> offset = self.offsetTo(marker.position);
    const Lanes strength = where(self.heeds(marker), Lanes(marker.strength));
    const Lanes radius(marker.radius);

    if (marker.kind == MarkerKind::Attractor) {
        result.attractors.add(offset * strength, strength);
    } else if (marker.kind == MarkerKind::Obstacle) {
        const auto [towards, distance] = polar(offset);
        const Lanes gap = distance - radius;
        const Lanes nearness = where(gap > radius, radius / gap, Lanes(1));
        result.obstacles.add(towards * (-strength * nearness * nearness), strength);
    } else if (marker.kind == MarkerKind::Predator) {
        const auto [towards, distance] = polar(offset);
        const Lanes alarm = where(distance * 10.F > radius, radius / distance, Lanes(10));
        result.predators.add(towards * where(distance < radius, -strength * alarm), strength);
    }
}

} // namespace detail

template <int D>
[[gnu::noinline]] Surroundings<D> surroundingsOf(const Batch<D>& self, Parameter wallRange,
                                                 Parameter wallWeight)
{
    Surroundings<D> result;
    if (self.view().hasWalls) {
        const Lanes weight = self[wallWeight];
        if (any(weight > Lanes(0))) {
            const LaneVector<D> push = detail::wallPush(*self.view().terrain, self.position(),
                                                        self[wallRange], self.count());
            result.walls.add(push * weight, weight);
        }
    }
    for (const PlacedMarker& marker : self.view().markers)
        detail::addMarker(result, self, marker);
    return result;
}

} // namespace volery
