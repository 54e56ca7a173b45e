#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

class ItemIndex;

// How values fit together; a key has already checked each one alone. They are separate so that an
// edit pays only for what it touches. Each throws a Refusal with the full path at fault.

/// That the behaviour is installed and runs in this world, and the groups fit the capacity.
void checkSettings(const Scenario& scenario, const Schemas& schemas);

/// That no parameter is above one that it may not exceed, for `group` or, if null, the scenario.
void checkParameters(const Scenario& scenario, const Group* group, const Schemas& schemas);

/// That groups and markers still fit the world's size and number of dimensions.
void checkAgainstWorld(const Scenario& scenario);

void checkItem(const Scenario& scenario, const ItemReference& item);

/// That ids rise, names differ and no two ramps drive one value, in the list of this kind.
void checkList(const Scenario& scenario, ItemKind kind);

/// What a wall counts towards the limit.
std::size_t vertexCount(const Shape& shape);
void checkWallVertices(const Scenario& scenario);

/// As `checkList` and `checkWallVertices`, once `item` has changed, without a look at the others
/// unless there is a fault to describe.
void checkName(const Scenario& scenario, const ItemReference& item, ItemIndex& index);
void checkWallVertices(const Scenario& scenario, ItemIndex& index);

/// The path of its Refusal is just "region".
void checkRegion(const std::optional<Shape>& region, const World& world);

/// All of the above.
void checkSetUp(const Scenario& scenario, const Schemas& schemas);

} // namespace volery
