#include "widgets/scene/backdrop.h"
#include "widgets/scene/layers.h"
#include "widgets/scene/round_numbers.h"

namespace volery {

namespace {

constexpr double widestGridCell = 130; ///< Pixels.

void paintGrid(Canvas& canvas, const Scene& scene, const Box& within)
{
    const Camera& camera = scene.camera;
    const double cell = roundStep(widestGridCell / camera.scale);
    // One device pixel on most screens, but more in a large film, where that would vanish.
    const double thickness = std::floor(scene.pixelRatio / 1.5) / scene.pixelRatio;
    const Vec3 corner = camera.toWorld({{0, camera.size.y()}});
    const Vec2 first = Vec2::of([&](int axis) { return std::ceil(corner[axis] / cell) * cell; });
    for (int axis = 0; axis < 2; ++axis) {
        const int lines = int(camera.size[axis] / (cell * camera.scale)) + 1;
        for (int line = 0; line < lines; ++line) {
            const double at = camera.toScreen(first + Vec2{{cell, cell}} * double(line))[axis];
            if (at < within.low[axis] || at > within.high[axis])
                continue;
            Box hairline = within;
            hairline.low[axis] = at;
            hairline.high[axis] = at + thickness;
            canvas.box(hairline, scene.style.grid);
        }
    }
}

} // namespace

void paintGround(Canvas& canvas, const Scene& scene)
{
    if (scene.state.scenario->world.edges == Edges::Open) {
        paintGrid(canvas, scene, {{}, scene.camera.size});
        return;
    }
    if (scene.frameData.field) {
        canvas.box(worldBox(scene), scene.style.fieldGround);
        return;
    }
    canvas.box(worldBox(scene), scene.style.ground);
    paintGrid(canvas, scene, worldBox(scene));
}

void paintField(Canvas& canvas, const Scene& scene)
{
    const std::optional<FieldImage>& field = scene.frameData.field;
    if (!field)
        return;
    canvas.clip(worldBox(scene));
    canvas.image(scene.camera.boxOnScreen(field->area), field->image);
    canvas.clip(std::nullopt);
}

void paintBackground(Canvas& canvas, const Scene& scene)
{
    const Backdrop* backdrop = scene.frameData.request.backdrop.get();
    if (backdrop == nullptr)
        return;
    const Scenario& scenario = *scene.state.scenario;
    const Box area = backdrop->areaFor(scenario.background, scenario.world);
    const double width = area.size().x() * scene.camera.scale * scene.pixelRatio;
    canvas.picture(scene.camera.boxOnScreen(area),
                   backdrop->imageFor(width, KeptTextures::mostAcross()),
                   scenario.background.opacity);
}

void paintHeatMap(Canvas& canvas, const Scene& scene)
{
    const HeatMap& map = scene.frameData.heatMap;
    if (map.image)
        canvas.picture(scene.camera.boxOnScreen(map.area), map.image, 1);
}

// Agents pass through a dashed edge, and a solid one turns them back. Open edges have no line.
void paintBorder(Canvas& canvas, const Scene& scene)
{
    const Edges edges = scene.state.scenario->world.edges;
    const auto [low, high] = worldBox(scene);
    std::vector<Vec2> corners{low, {{high.x(), low.y()}}, high, {{low.x(), high.y()}}};
    if (edges == Edges::Reflect)
        canvas.outline(corners, 1.25, scene.style.wall);
    if (edges != Edges::Wrap && edges != Edges::Remove)
        return;

    // A thin line is crisp only through the middle of its pixels.
    for (Vec2& corner : corners) {
        corner = Vec2::of([&](int axis) {
            return (std::floor(corner[axis] * scene.pixelRatio) + 0.5) / scene.pixelRatio;
        });
    }
    const Colour colour = edges == Edges::Wrap ? scene.style.border : scene.style.danger;
    for (std::size_t side = 0; side < corners.size(); ++side)
        canvas.dashes(corners[side], corners[(side + 1) % corners.size()], 0.5, colour);
}

} // namespace volery
