#pragma once

#include "widgets/scene/camera.h"

namespace volery {

// How mouse gestures change a view. `camera` is the view's own, and distances are in pixels.

bool followsAnything(const ViewSettings& view, const World& world);

/// Follows nothing, and stays where the camera is.
ViewSettings withoutFollowing(ViewSettings view, const Camera& camera);

/// Back to the default camera, which shows the whole world, but from the same side.
ViewSettings fitted(ViewSettings view);

/// In both of these, the world moves in the same direction as the pointer.
ViewSettings panned(ViewSettings view, const World& world, const Camera& camera, const Vec2& moved);
ViewSettings orbited(ViewSettings view, const Vec2& moved);

/// What is under `pixel` stays there, unless the camera follows something.
ViewSettings zoomed(ViewSettings view, const World& world, const Camera& camera, const Vec2& pixel,
                    double factor);

} // namespace volery
