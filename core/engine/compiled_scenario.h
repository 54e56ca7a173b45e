#pragma once

#include "volery/behaviour/behaviour.h"
#include "volery/engine/state.h"
#include "volery/geometry/shapes/region.h"

namespace volery {

/// A scenario as the step needs it: looked up, converted and compiled. It holds no state.
struct CompiledScenario {
    struct Source {
        ItemId zone = 0;
        Region region;
        int group = 0;
        double rate = 0;
    };

    /// Shared, so that a snapshot can go on with a model that has been replaced since.
    std::shared_ptr<const Behaviour> behaviour;
    ParameterTable parameters;
    float neighbourRadius = 0;  ///< The largest of any group.
    double perceptionRange = 0; ///< The same, or what a behaviour without radii declares.

    std::shared_ptr<const Terrain> terrain;
    std::vector<PlacedMarker> markers; ///< Those that the behaviour heeds.
    std::vector<ItemId> exits;         ///< The zones behind the terrain's exits.
    std::vector<Source> sources;

    // As in `View`.
    std::vector<std::shared_ptr<const Picture>> pictures;
    std::vector<std::shared_ptr<const FieldGrid>> grids;
    std::vector<int> fieldIndices;
    std::shared_ptr<const Prepared> prepared;

    bool hasExclusiveCells() const
    {
        const std::optional<ExclusiveCells>& cells = behaviour->declaration().exclusiveCells;
        return cells && parameters.value(cells->flag) != 0;
    }

    /// The grid whose cells hold one agent each, or null.
    const FieldGrid* exclusiveGrid() const
    {
        return hasExclusiveCells()
                 ? grids[behaviour->declaration().exclusiveCells->field.index].get()
                 : nullptr;
    }

    float startSpeed(int group) const
    {
        return parameters.value(*behaviour->declaration().startSpeed, group);
    }
};

/// Keeps what still holds of `previous`, which may be null. Throws InputError for a picture that
/// cannot be read or a field that is too large.
std::shared_ptr<const CompiledScenario>
compileScenario(const Scenario& scenario, const std::shared_ptr<const Behaviour>& behaviour,
                const Vec3& origin, const CompiledScenario* previous);

/// Of any group.
double largestValue(const Scenario& scenario, const BehaviourSchema& schema, Parameter parameter);

/// Throws InputError for a picture that an event will call for and that cannot be read.
void checkPicturesToCome(const Scenario& scenario, const Schemas& schemas);

/// The index of the group with this id, or -1.
int groupIndex(const Scenario& scenario, ItemId id);

/// What the behaviour may read of `state`. It holds until agents or fields are added or reordered.
/// `call` names the behaviour's function that it is for.
View viewOf(const State& state, Purpose call);

} // namespace volery
