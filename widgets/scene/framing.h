#pragma once

#include "widgets/scene/camera.h"

namespace volery {

bool followsFlock(const ViewSettings& view, const World& world);

/// The row of the agent with this id, if there is an id and its agent is alive.
std::optional<int> rowOf(const std::optional<std::int64_t>& id, const State& state);

/// The id of the agent that is followed, or else inspected. It gets a ring.
std::optional<std::int64_t> pickedIn(const ViewSettings& view);

/// The camera that `view` asks for, in a picture of `size`.
Camera cameraFor(const ViewSettings& view, const State& state, const Vec2& size);

/// The id of the agent that appears closest to `pixel`, if any is within `reach` pixels of it.
std::optional<AgentId> agentAt(const Vec2& pixel, double reach, const Camera& camera,
                               const State& state);

} // namespace volery
