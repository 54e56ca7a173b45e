#include "widgets/scene/depth_cues.h"
#include "widgets/scene/layers.h"

#include <algorithm>

namespace volery {

namespace {

constexpr double shortestPiece = 5; ///< Pixels. Shorter ones would cost more than they show.
constexpr double strongest = 0.55;

/// Paints the tails one by one.
class TailPainter {
public:
    TailPainter(Canvas& canvas, const Scene& scene)
        : canvas_(canvas)
        , camera_(scene.camera)
        , world_(scene.state.scenario->world)
        , radius_(std::clamp(dartLength(scene) * 0.08, 0.4, 1.5))
    {
    }

    void paint(std::span<const Tails::Point> tail, Colour colour) const
    {
        const Tails::Point* from = &tail.front();
        for (const Tails::Point& to : tail.subspan(1)) {
            if (&to != &tail.back()
                && length(to.position - from->position) * camera_.scale < shortestPiece)
                continue;
            paintWrapped(*from, to, colour);
            from = &to;
        }
    }

private:
    /// Cuts the piece wherever it crosses a wrapped edge, and brings each part into the world.
    void paintWrapped(Tails::Point from, const Tails::Point& to, Colour colour) const
    {
        if (world_.edges != Edges::Wrap) {
            paintPiece(from, to, {}, colour);
            return;
        }
        const Vec3 period = widened(world_.span());
        Vec3 shift;
        for (int axis = 0; axis < world_.dimensions(); ++axis)
            shift[axis] = std::floor(from.position[axis] / period[axis]) * period[axis];

        for (bool crosses = true; crosses;) {
            const Vec3 way = to.position - from.position;
            double share = 1;
            Vec3 jump;
            for (int axis = 0; axis < world_.dimensions(); ++axis) {
                const double edge = shift[axis] + (way[axis] > 0 ? period[axis] : 0);
                if (way[axis] != 0 && (edge - from.position[axis]) / way[axis] < share) {
                    share = (edge - from.position[axis]) / way[axis];
                    jump = {};
                    jump[axis] = std::copysign(period[axis], way[axis]);
                }
            }
            const Tails::Point cut{from.position + way * share, std::lerp(from.age, to.age, share)};
            paintPiece(from, cut, shift, colour);
            crosses = share < 1;
            from = cut;
            shift += jump;
        }
    }

    void paintPiece(const Tails::Point& from, const Tails::Point& to, const Vec3& shift,
                    Colour colour) const
    {
        const auto strength = [](double age) { return (1 - age) * (1 - age / 2); };
        if (const auto ends = camera_.project(from.position - shift, to.position - shift))
            canvas_.streak(*ends, {strength(from.age), strength(to.age)}, radius_, colour);
    }

    Canvas& canvas_;
    const Camera& camera_;
    const World& world_;
    double radius_;
};

} // namespace

void paintTails(Canvas& canvas, const Scene& scene)
{
    const FrameData& frameData = scene.frameData;
    if (frameData.request.view.tailSteps == 0)
        return;
    const DepthCues cues(scene);
    const TailPainter painter(canvas, scene);
    for (int row = 0; row < scene.state.agents.count; ++row) {
        if (const auto tail = frameData.tails.of(row); !tail.empty())
            painter.paint(tail, frameData.colouring->byRow[row].withOpacity(
                                    strongest * cues.opacity(tail.front().position)));
    }
}

} // namespace volery
