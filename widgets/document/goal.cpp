#include "widgets/document/goal.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/metrics/averages.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/forms.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"

#include <algorithm>

namespace volery {

namespace {

bool isFree(const State& state, const Vec3& point)
{
    return state.compiled->terrain->isFree(rounded(point - state.origin), 0);
}

/// A quick test of whether the flock can get there, since a clear line of sight is also a way.
bool isInSightOfFlock(const State& state, const Vec3& point)
{
    constexpr int mostAsked = 200;
    const Agents& agents = state.agents;
    for (int row = 0; row < agents.count; row += agents.count / mostAsked + 1) {
        if (!state.compiled->terrain->blocksSight(agents.position[row],
                                                  rounded(point - state.position(row))))
            return true;
    }
    return false;
}

std::optional<Vec3> placeForGoal(const State& state)
{
    const World& world = state.scenario->world;
    const Vec3 flock
        = state.agents.count > 0
            ? state.origin
                  + centroid(state.agents, Wrapping(world), Workers(1)).centreOr(world.size / 2.0)
            : world.size / 2.0;
    const Vec3 middle = world.edges == Edges::Open ? flock : world.size / 2.0;
    const auto merit = [&](const Vec3& point) {
        const bool hasRoom = !state.compiled->terrain->isNear(rounded(point - state.origin),
                                                              shortestSide(world) / 16);
        return std::tuple(isInSightOfFlock(state, point), hasRoom, length(point - flock));
    };

    // A grid over the middle of the world, where a flock can circle it in full view.
    constexpr int reach = 5;
    std::optional<Vec3> best;
    for (int column = -reach; column <= reach; ++column) {
        for (int row = -reach; row <= reach; ++row) {
            const Vec3 point
                = middle + Vec3{{column * world.size.x(), row * world.size.y(), 0}} / (5 * reach);
            if (isFree(state, point) && (!best || merit(point) > merit(*best)))
                best = point;
        }
    }
    return best;
}

Marker insertGoal(Document& document, const Vec3& position)
{
    Marker goal = markerFor(document, MarkerKind::Goal, position);
    goal.id = document.newId(ItemKind::Marker);
    document.edit(InsertItems{{goal}}, QObject::tr("Add Goal"));
    return goal;
}

} // namespace

void provideGoal(Document& document, const State& state)
{
    bool hasGoal = false;
    forEachStage(document.setUpHere(), document.schemas(), [&](const Scenario& stage) {
        hasGoal = hasGoal || std::ranges::count(stage.markers, MarkerKind::Goal, &Marker::kind) > 0;
    });
    if (const auto place = hasGoal ? std::nullopt : placeForGoal(state))
        document.setDefaultGoal(insertGoal(document, *place));
}

void placeGoal(Document& document, const State& state, const Camera& camera, const Vec2& pixel)
{
    const Marker* goal = nullptr;
    const auto missBy = [&](const Marker& marker) {
        return length(camera.toWorld(pixel, marker.position) - marker.position);
    };
    for (const Marker& marker : document.inForce().markers) {
        if (marker.kind == MarkerKind::Goal && (!goal || missBy(marker) < missBy(*goal)))
            goal = &marker;
    }

    // Rounded to about a pixel, so that the saved position has no meaningless digits.
    const Vec3 exact = camera.toWorld(pixel, goal ? goal->position : camera.centre);
    const double perUnit = std::max(std::pow(10.0, std::ceil(std::log10(camera.scale))), 1.0);
    const Vec3 point
        = Vec3::of([&](int axis) { return std::round(exact[axis] * perUnit) / perUnit; });
    if (!isFree(state, point))
        return;
    if (goal)
        document.set("marker." + std::to_string(goal->id) + ".position",
                     form::Point3{.dimensions = state.agents.dimensions}.write(point),
                     QObject::tr("Move Goal"));
    else
        insertGoal(document, point);
}

} // namespace volery
