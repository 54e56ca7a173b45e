#pragma once

#include "volery/engine/state.h"

namespace volery {

/// Looks straight down on a world. Screen points are logical pixels from the top left.
struct Camera {
    Vec2 centre;      ///< The world point in the middle of the picture.
    double scale = 1; ///< Pixels per unit of length.
    Vec2 size;        ///< Of the picture.

    /// Subtracts in double precision, so that what is far from the origin stays sharp.
    Vec2 toScreen(const Vec2& point) const
    {
        const Vec2 offset = (point - centre) * scale;
        return size / 2.0 + Vec2{{offset.x(), -offset.y()}};
    }

    Vec2 toWorld(const Vec2& pixel) const
    {
        const Vec2 offset = (pixel - size / 2.0) / scale;
        return centre + Vec2{{offset.x(), -offset.y()}};
    }

    /// Of the part of the world in view.
    double width() const { return size.x() / scale; }
};

bool followsFlock(const ViewSettings& view, const World& world);

/// The camera that `view` asks for, in a picture of `size`.
Camera cameraFor(const ViewSettings& view, const State& state, const Vec2& size);

} // namespace volery
