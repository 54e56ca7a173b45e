#pragma once

#include "widgets/scene/camera.h"
#include "widgets/scene/canvas.h"

namespace volery {

/// All that decides one picture.
struct Scene {
    const State& state;
    Camera camera;
    ColourBy colourBy = ColourBy::Group;
    const SceneStyle& style;
    double pixelRatio = 1; ///< Device pixels to a logical one.
};

/// Paints the whole picture: the layers below, in their order.
void paint(Canvas& canvas, const Scene& scene);

void paintGround(Canvas& canvas, const Scene& scene);
void paintZones(Canvas& canvas, const Scene& scene);
void paintWalls(Canvas& canvas, const Scene& scene);
void paintMarkerRadii(Canvas& canvas, const Scene& scene);
void paintBorder(Canvas& canvas, const Scene& scene);
void paintAgents(Canvas& canvas, const Scene& scene);
void paintMarkerSigns(Canvas& canvas, const Scene& scene);

/// Where the world lies on the screen.
ScreenBox worldBox(const Scene& scene);

} // namespace volery
