#include "widgets/scene/scene.h"

namespace volery {

void paint(Canvas& canvas, const Scene& scene)
{
    const Edges edges = scene.state.scenario->world.edges;
    canvas.begin(scene.camera.size, scene.pixelRatio,
                 edges == Edges::Open ? scene.style.ground : scene.style.beyond);
    paintGround(canvas, scene);

    // What reaches beyond a wrapped edge has no effect, so it is not shown.
    if (edges == Edges::Wrap)
        canvas.clip(worldBox(scene));
    paintZones(canvas, scene);
    paintWalls(canvas, scene);
    paintMarkerRadii(canvas, scene);
    canvas.clip(std::nullopt);

    paintBorder(canvas, scene);
    paintAgents(canvas, scene);
    paintMarkerSigns(canvas, scene);
    canvas.end();
}

ScreenBox worldBox(const Scene& scene)
{
    const Vec3& size = scene.state.scenario->world.size;
    return {scene.camera.toScreen({{0, size.y()}}), scene.camera.toScreen({{size.x(), 0}})};
}

} // namespace volery
