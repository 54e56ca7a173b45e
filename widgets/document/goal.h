#pragma once

#include "widgets/scene/camera.h"

namespace volery {

class Document;

/// Unless the scenario has a goal at some time, adds one in the open, away from the flock but
/// within its reach.
void provideGoal(Document& document, const State& state);

/// Moves the goal that is nearest to `pixel` there, if that is free space, or adds one.
void placeGoal(Document& document, const State& state, const Camera& camera, const Vec2& pixel);

} // namespace volery
