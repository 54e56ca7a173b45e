#pragma once

#include "volery/behaviour/behaviour.h"
#include "volery/engine/state.h"
#include "volery/geometry/region.h"

namespace volery {

/// A scenario as the step needs it: looked up, converted and compiled. It holds no state.
struct Setup {
    struct Source {
        ItemId zone = 0;
        Region region;
        int group = 0;
        double rate = 0;
    };

    const Behaviour* behaviour = nullptr;
    ParameterTable parameters;
    float neighbourRadius = 0; ///< The largest of any group.
    double linkDistance = 0;   ///< The behaviour's, for scenarios that set none.

    std::shared_ptr<const Terrain> terrain;
    std::vector<PlacedMarker> markers; ///< Those that the behaviour heeds.
    std::vector<ItemId> exits;         ///< The zones behind the terrain's exits.
    std::vector<Source> sources;
    std::vector<int> fieldIndices; ///< As in `View`.

    float startSpeed(int group) const
    {
        return parameters.value(*behaviour->declaration().startSpeed, group);
    }
};

/// The terrain of `previous`, which may be null, is kept if nothing solid has changed.
std::shared_ptr<const Setup> compileSetup(const Scenario& scenario, const Behaviour& behaviour,
                                          const Vec3& origin, const Setup* previous);

/// The index of the group with this id, or -1.
int groupIndex(const Scenario& scenario, ItemId id);

/// What the behaviour may read of `state`. It holds until agents or fields are added or reordered.
/// `call` names the behaviour's function that it is for.
View viewOf(const State& state, Purpose call);

} // namespace volery
