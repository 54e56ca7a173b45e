#include "widgets/scene/layers.h"

namespace volery {

namespace {

void paintPlan(Canvas& canvas, const Scene& scene)
{
    paintGround(canvas, scene);
    paintField(canvas, scene);
    paintBackground(canvas, scene);
    paintHeatMap(canvas, scene);

    // What reaches beyond a wrapped edge has no effect, so it is not shown.
    if (scene.state.scenario->world.edges == Edges::Wrap)
        canvas.clip(worldBox(scene));
    paintZones(canvas, scene);
    paintWalls(canvas, scene);
    paintMarkerRadii(canvas, scene);
    canvas.clip(std::nullopt);
    paintBorder(canvas, scene);
}

void paintSpace(Canvas& canvas, const Scene& scene)
{
    paintFloor(canvas, scene);
    paintShadows(canvas, scene);
    paintBox(canvas, scene);
    paintPrisms(canvas, scene);
    paintMarkerStems(canvas, scene);
}

} // namespace

void paint(Canvas& canvas, const Scene& scene)
{
    const bool isOpen = scene.state.scenario->world.edges == Edges::Open;
    canvas.begin(scene.camera.size, scene.pixelRatio,
                 isOpen ? scene.style.ground : scene.style.beyond);
    if (scene.camera.hasPerspective)
        paintSpace(canvas, scene);
    else
        paintPlan(canvas, scene);
    paintPerception(canvas, scene);
    paintTails(canvas, scene);
    paintAgents(canvas, scene);
    paintMarkerSigns(canvas, scene);
    paintPickedAgent(canvas, scene);
    paintArrows(canvas, scene);
    paintPerceived(canvas, scene);
    canvas.end();
}

Box worldBox(const Scene& scene)
{
    return scene.camera.boxOnScreen({{}, flat(scene.state.scenario->world.size)});
}

Range heightsShown(const Scene& scene)
{
    const World& world = scene.state.scenario->world;
    if (world.edges != Edges::Open)
        return {0, world.size.z()};
    const double reach = 0.33 * scene.camera.size.y() / scene.camera.scale;
    return {scene.camera.centre.z() - reach, scene.camera.centre.z() + reach};
}

} // namespace volery
