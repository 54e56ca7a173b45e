#pragma once

#include "widgets/editor/workspace.h"

namespace volery {

// What the editor does to the agents. Each can be undone, by rewinding the run.

/// Whether an agent of the options' group can be at `place`.
bool isFreeFor(const Workspace& work, const Vec3& place);

/// Adds `count` agents to the options' group, within `radius` of `place`.
void releaseAgents(Workspace& work, const Vec3& place, double radius, int count);

/// Removes the agent that appears nearest to `pixel`.
void removeAgent(Workspace& work, const Vec2& pixel);

/// All groups start afresh, as close round `place` as their number allows.
void restartAt(Workspace& work, const Vec3& place);

} // namespace volery
