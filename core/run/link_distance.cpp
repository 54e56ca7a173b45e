#include "volery/run/link_distance.h"

#include "volery/base/error.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/metrics/meter.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/models.h"
#include "volery/scenario/ranges.h"

namespace volery {
namespace {

/// `spacing` gives the mean distance to the nearest neighbour, and is called only if that counts.
double chooseLinkDistance(const Scenario& scenario, const Declaration& declaration,
                          const std::function<Reading()>& spacing)
{
    double distance = 0;
    for (const Radius& radius : declaration.radii)
        distance = std::max(distance, largestValue(scenario, declaration.schema, radius));
    if (distance == 0)
        distance = 3 * spacing().value_or(0);

    // The start may have one agent or none, or have them all on one spot.
    if (distance == 0 && declaration.linkDistance)
        distance = largestValue(scenario, declaration.schema, *declaration.linkDistance);
    if (distance == 0)
        distance = std::min(scenario.world.size.x(), scenario.world.size.y()) / 100;

    // A sweep must be able to write it as `metrics.link_distance`.
    return std::clamp(distance, limits::worldSide.min, limits::worldSide.max);
}

Reading spacingIn(const Simulation& simulation)
{
    return Meter({"nearest_neighbour"}).measure(simulation.state(), simulation.workers()).front();
}

} // namespace

double defaultLinkDistance(const Simulation& start)
{
    const State& state = start.state();
    return chooseLinkDistance(*state.scenario, state.compiled->behaviour->declaration(),
                              [&] { return spacingIn(start); });
}

double defaultLinkDistance(Scenario scenario, const Catalogue& catalogue)
{
    scenario.events.clear();
    Scenario start = scenario;
    applyRamps(start, catalogue.schemas(), 0);
    const Behaviour& behaviour = *behaviourOf(start, catalogue.schemas()).implementation;
    return chooseLinkDistance(start, behaviour.declaration(), [&] {
        try {
            return spacingIn(Simulation(scenario, catalogue, 1));
        } catch (const InputError&) {
            return Reading(); // A sweep may vary the very value that blocks its scenario's start.
        }
    });
}

} // namespace volery
