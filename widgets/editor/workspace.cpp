#include "widgets/editor/workspace.h"

#include "volery/scenario/lists.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"
#include "widgets/viewport/viewport.h"

namespace volery {

void ToolOptions::suit(const World& world)
{
    const auto share = [&](double parts) {
        const double exact = shortestSide(world) / parts;
        return roundedTo(exact, finestStep(exact / 2));
    };
    thickness = share(80);
    opening = share(8);
    brush = share(16);
}

const Camera& Workspace::camera() const
{
    return viewport.camera();
}

const Group& Workspace::group() const
{
    const std::vector<Group>& groups = document.inForce().groups;
    const Group* chosen = findItem(groups, options.group);
    return chosen ? *chosen : groups.front();
}

Snaps Workspace::snapsFor(const Pointer& pointer) const
{
    Snaps active = pointer.holds(Qt::ControlModifier) ? Snaps{.toVertices = false} : snaps;
    active.toAngles = active.toAngles != pointer.holds(Qt::ShiftModifier);
    return active;
}

Vec2 Workspace::snap(const Pointer& pointer, const std::optional<Vec2>& from,
                     const std::set<ItemReference>& ignored)
{
    const Snapped result
        = snapped(pointer.point, from, snapsFor(pointer), pixel(), document.inForce(), ignored);
    snapMark = result.isOnLayout ? std::optional(result.point) : std::nullopt;
    return result.point;
}

Vec3 Workspace::placeAt(const Vec2& at) const
{
    const Vec3 exact = camera().toWorld(at);
    const bool isDeep = document.inForce().world.dimensions() == 3;
    return Vec3::of([&](int axis) {
        return axis < 2 || isDeep ? roundedTo(exact[axis], finestStep(pixel())) : 0;
    });
}

} // namespace volery
