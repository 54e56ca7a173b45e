#include "volery/engine/event_batch.h"

#include "volery/base/progress.h"
#include "volery/geometry/walls/solids.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/place.h"

namespace volery {
namespace {

/// An obstacle counts for all groups, and a wall even while walls are off, which errs safely.
bool coversAnAgent(const State& state, const Scenario& scenario, const std::set<Owner>& items)
{
    Layout layout{.world = scenario.world, .origin = state.origin};
    for (const Owner& item : items) {
        if (item->kind == ItemKind::Wall)
            layout.walls.push_back(itemWithId(scenario.walls, item->id).shape);
        if (item->kind != ItemKind::Marker)
            continue;
        if (const Marker& marker = itemWithId(scenario.markers, item->id);
            marker.kind == MarkerKind::Obstacle)
            layout.obstacles.push_back({marker.position, marker.radius});
    }
    if (layout.walls.empty() && layout.obstacles.empty())
        return false;

    const Solids solids(layout);
    const Box bounds = solids.bounds();
    const Box near = bounds.isEmpty() ? bounds : bounds.padded(0x1p-18 * magnitude(bounds));
    for (int row = 0; row < state.agents.count; ++row) {
        const Vec3f position = state.agents.position[row];
        if (near.contains(flat(widened(position))) && !solids.isFree(position, 0))
            return true;
    }
    return false;
}

/// Whether the edit leaves the settings, the groups and the zones' totals as they are.
bool changesLayoutAlone(const State& state, const Edit& edit, const std::set<Owner>& owners)
{
    if (const auto* removal = std::get_if<RemoveItems>(&edit))
        return std::ranges::count(removal->items, ItemKind::Group, &ItemReference::kind) == 0;
    const bool inserts = std::holds_alternative<InsertItems>(edit);
    return std::ranges::all_of(owners, [&](const Owner& owner) {
        // A zone that takes the id of one just removed must not take over its totals.
        return owner && owner->kind != ItemKind::Group
            && !(inserts && owner->kind == ItemKind::Zone && state.zones.contains(owner->id));
    });
}

bool setsParametersAlone(Scenario& scenario, const Schemas& schemas, const Edit& edit,
                         ItemIndex& index)
{
    const auto* set = std::get_if<SetValues>(&edit);
    return set && !set->models
        && std::ranges::all_of(set->assignments, [&](const Assignment& assignment) {
               return findPlace(scenario, schemas, assignment.path, &index)
                   .target.path.starts_with("parameters.");
           });
}

/// How many of the first events each add a group after the last, which is the order that several
/// new groups are placed in.
std::size_t groupsAppended(const State& state, std::span<const Event> events)
{
    ItemId last = state.scenario->groups.back().id;
    std::size_t count = 0;
    for (; count < events.size(); ++count) {
        const auto* insertion = std::get_if<InsertItems>(&events[count].edit);
        const Group* group = insertion && insertion->items.size() == 1
                               ? std::get_if<Group>(&insertion->items.front())
                               : nullptr;
        if (!group || group->id <= std::exchange(last, group->id))
            break;
    }
    return count;
}

} // namespace

std::size_t batchableEvents(const State& state, const Schemas& schemas)
{
    const std::span<const Event> rest = std::span(*state.events).subspan(state.eventsDone);
    const std::span<const Event> due(rest.begin(),
                                     std::ranges::upper_bound(rest, state.step, {}, &Event::step));
    if (due.size() < 2 || isAction(due.front().edit))
        return 0;

    if (const std::size_t count = groupsAppended(state, due); count > 0)
        return state.fields.empty() ? count : 0;

    Scenario ahead = *state.scenario;
    ItemIndex index;
    for (std::size_t count = 0; count < due.size(); ++count) {
        reportProgress("Applying events", state.eventsDone + count, state.events->size());
        const Edit& edit = due[count].edit;
        // A wall wipes the field under it even if it is gone again before the step.
        const bool mayUncover
            = std::holds_alternative<SetValues>(edit) || edit.index() != due.front().edit.index();
        if (isAction(edit) || (mayUncover && !state.fields.empty()))
            return count;
        try {
            const bool setsParameters = setsParametersAlone(ahead, schemas, edit, index);
            const std::set<Owner> owners = applyEdit(ahead, schemas, edit, index);
            if (!setsParameters
                && (!changesLayoutAlone(state, edit, owners)
                    || coversAnAgent(state, ahead, owners)))
                return count;
        } catch (const InputError&) {
            return count; // It takes its turn alone.
        }
    }
    return due.size();
}

} // namespace volery
