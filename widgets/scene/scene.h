#pragma once

#include "widgets/scene/canvas.h"
#include "widgets/scene/depiction.h"

namespace volery {

/// All that decides one picture.
struct Scene {
    /// `shown` must outlive the scene.
    Scene(const Depiction& shown, const Camera& from, double devicePixelRatio)
        : depiction(shown)
        , state(*shown.subject.state)
        , style(*shown.subject.style)
        , camera(from)
        , pixelRatio(devicePixelRatio)
    {
    }

    const Depiction& depiction;
    const State& state;
    const SceneStyle& style;
    Camera camera;
    double pixelRatio;
    std::optional<std::int64_t> picked; ///< The id of an agent to put a ring round.
};

/// Paints the whole picture.
void paint(Canvas& canvas, const Scene& scene);

} // namespace volery
