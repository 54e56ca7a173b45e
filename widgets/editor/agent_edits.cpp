#include "widgets/editor/agent_edits.h"

#include "volery/behaviour/field_grid.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/outline.h"
#include "widgets/document/document.h"
#include "widgets/scene/framing.h"

namespace volery {

namespace {

/// As much of the disc as can be seen from its centre.
Polygon partInSight(const State& state, const Vec3& place, double radius)
{
    constexpr int rays = 48;
    constexpr int halvings = 10;
    Polygon part;
    for (int ray = 0; ray < rays; ++ray) {
        const Vec2 way = direction(360.0 * ray / rays) * radius;
        double seen = 0;
        for (int halving = 1; halving <= halvings; ++halving) {
            const double further = seen + std::ldexp(1, -halving);
            if (!state.compiled->terrain->blocksSight(rounded(place - state.origin),
                                                      rounded(lifted(way * further))))
                seen = further;
        }
        part.points.push_back(flat(place) + way * seen);
    }
    return part;
}

/// A disc, or a ball in 3D, that does not reach through walls. Where a cell holds one agent, it is
/// large enough for `count` of them.
Shape patch(const Workspace& work, const Vec3& place, double radius, std::int64_t count)
{
    const State& state = *work.playback.snapshot();
    if (const FieldGrid* cells = state.compiled->exclusiveGrid())
        radius = std::max(radius, cells->cellSize() * (std::sqrt(double(count)) + 1));
    const bool isDeep = state.agents.dimensions == 3;
    const double clear
        = std::max(0.0, state.compiled->terrain->clearance(rounded(place - state.origin), radius));
    if (clear < radius && !isDeep) {
        if (Shape part = partInSight(state, place, radius); !fault(part))
            return part;
    }
    return Circle{flat(place), clear, isDeep ? std::optional(place.z()) : std::nullopt};
}

bool requireFree(Workspace& work, const Vec3& place)
{
    const bool isFree = isFreeFor(work, place);
    if (!isFree)
        emit work.document.refused(QObject::tr("There is no free space for agents there."));
    return isFree;
}

} // namespace

bool isFreeFor(const Workspace& work, const Vec3& place)
{
    const Snapshot& state = work.playback.snapshot();
    return state
        && state->compiled->terrain->isFree(rounded(place - state->origin),
                                            groupIndex(*state->scenario, work.group().id));
}

void releaseAgents(Workspace& work, const Vec3& place, double radius, int count)
{
    if (!requireFree(work, place))
        return;
    const State& state = *work.playback.snapshot();
    if (state.agents.count >= state.capacity) {
        emit work.document.refused(
            QObject::tr("The world is full: world.capacity is %1.").arg(state.capacity));
        return;
    }
    work.document.edit(ReleaseAgents{work.group().id, count, patch(work, place, radius, count)},
                       count == 1 ? QObject::tr("Add Agent") : QObject::tr("Release Agents"));
}

void removeAgent(Workspace& work, const Vec2& pixel)
{
    // Until the run has answered, the snapshot may show an agent that is already gone.
    work.document.whenSettled([&work, pixel] {
        const Snapshot& state = work.playback.snapshot();
        if (const auto id = state ? agentAt(pixel, 1e9, work.camera(), *state) : std::nullopt)
            work.document.edit(RemoveAgents{{*id}}, QObject::tr("Remove Agent"));
    });
}

void restartAt(Workspace& work, const Vec3& place)
{
    if (!requireFree(work, place))
        return;
    std::int64_t count = 0;
    for (const Group& group : work.document.inForce().groups)
        count += group.startCount();
    // With a crowd on one spot, each agent would have all the others for neighbours.
    constexpr double mostNeighbours = 2500;
    const double radius = work.playback.snapshot()->compiled->perceptionRange
                        * std::sqrt(double(count) / mostNeighbours);
    work.document.edit(
        Restart{patch(work, place, roundedTo(radius, finestStep(work.pixel())), count)},
        QObject::tr("Restart Flock"));
}

} // namespace volery
