#pragma once

#include "widgets/scene/canvas.h"
#include "widgets/scene/frame_builder.h"

namespace volery {

/// All that decides one picture.
struct Scene {
    /// `shown` must outlive the scene.
    Scene(const FrameData& shown, const Camera& from, double devicePixelRatio)
        : frameData(shown)
        , state(*shown.request.state)
        , style(*shown.request.style)
        , camera(from)
        , pixelRatio(devicePixelRatio)
    {
    }

    const FrameData& frameData;
    const State& state;
    const SceneStyle& style;
    Camera camera;
    double pixelRatio;
    std::optional<std::int64_t> picked; ///< The id of an agent to put a ring round.
};

/// Paints the whole picture.
void paint(Canvas& canvas, const Scene& scene);

} // namespace volery
