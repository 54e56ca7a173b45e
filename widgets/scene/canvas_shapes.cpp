#include "volery/geometry/shapes/outline.h"
#include "widgets/scene/canvas.h"

#include <algorithm>

namespace volery {

namespace {

/// Device pixels round a shape, in which its edge fades out.
constexpr double fringe = 0.75;

/// The corners of a quadrilateral's two triangles, as shares along and across it.
constexpr std::array<Vec2, 6> quadCorners{
    {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 0}}, {{1, 1}}, {{0, 1}}}};

/// One triangle round the same quadrilateral. In software OpenGL that is quicker than two, below
/// this area in device pixels.
constexpr std::array<Vec2, 3> triangleCorners{{{{0, 0}}, {{2, 0}}, {{0, 2}}}};
constexpr double smallArea = 64;

/// Cuts off every other corner of `ring`, again and again. The triangles wind round each point as
/// the ring does, and cover far fewer pixels than a fan's.
template <typename Visit>
void forEachEar(const std::vector<Vec2>& ring, const Visit& visit)
{
    const std::size_t count = ring.size();
    for (std::size_t stride = 1; 2 * stride < count; stride *= 2) {
        for (std::size_t first = 0; first + stride < count; first += 2 * stride)
            visit(ring[first], ring[first + stride],
                  ring[first + 2 * stride < count ? first + 2 * stride : 0]);
    }
}

Vec2 pointIn(const Box& box, const Vec2& shares)
{
    return Vec2::of(
        [&](int axis) { return std::lerp(box.low[axis], box.high[axis], shares[axis]); });
}

} // namespace

void Canvas::box(const Box& box, Colour colour)
{
    use(flat_, Blending::Opaque);
    const Box pixels = inDevicePixels(box);
    const Vec2 size = pixels.size();
    for (const Vec2& corner : quadCorners) {
        const Vec2 offset
            = Vec2::of([&](int axis) { return corner[axis] * std::max(size[axis], 1.0); });
        add(pixels.low + offset, colour);
    }
}

void Canvas::image(const Box& box, const Image& image)
{
    // Below this many device pixels to a texel, linear smoothing is as good, sharper and quicker.
    constexpr double enlarged = 2.5;
    const Vec2 texels{{double(image.columns), double(image.rows)}};
    const Vec2 extent = box.size() * pixelRatio_;
    flush();
    use(extent.x() > enlarged * texels.x() ? enlargedImages_ : images_, Blending::Opaque);
    texture_.load(image);
    const Box shown = inDevicePixels(box);
    for (const Vec2& corner : quadCorners) {
        const Vec2 pixel = pointIn(shown, corner);
        const Vec2 offset = pixel - box.low * pixelRatio_;
        add(pixel, {},
            {{offset.x() / extent.x() * texels.x(), (1 - offset.y() / extent.y()) * texels.y()}},
            texels);
    }
}

void Canvas::picture(const Box& box, const std::shared_ptr<const Image>& image, double opacity)
{
    const Vec2 extent = box.size() * pixelRatio_;
    if (!(extent.x() > 0 && extent.y() > 0))
        return;
    flush();
    use(pictures_);
    keptTextures_.use(image);
    for (const Vec2& corner : quadCorners) {
        const Vec2 pixel = pointIn(inDevicePixels(box), corner);
        const Vec2 offset = pixel - box.low * pixelRatio_;
        add(pixel, Colour().withOpacity(opacity),
            {{offset.x() / extent.x(), 1 - offset.y() / extent.y()}});
    }
}

void Canvas::stroke(const Vec2& from, const Vec2& to, double radius, Colour colour)
{
    const auto part = visiblePart(from, to, radius + 1);
    if (!part)
        return;
    use(strokes_);
    const Vec2 start = (from + (to - from) * part->begin) * pixelRatio_;
    const Vec2 size = Vec2{{length(to - from) * (part->end - part->begin), radius}} * pixelRatio_;
    const Vec2 along = from == to ? Vec2{{1, 0}} : unit(to - from);
    const double reach = size.y() + fringe;
    const bool isSmall = (size.x() + 2 * reach) * 2 * reach < smallArea;
    for (const Vec2& corner : isSmall ? std::span<const Vec2>(triangleCorners) : quadCorners) {
        const Vec2 local{
            {corner.x() * (size.x() + 2 * reach) - reach, (2 * corner.y() - 1) * reach}};
        add(start + along * local.x() + perpendicular(along) * local.y(), colour, local, size);
    }
}

void Canvas::dashes(const Vec2& from, const Vec2& to, double radius, Colour colour)
{
    constexpr double period = 9;
    constexpr double dash = 4;
    const auto part = visiblePart(from, to, period);
    if (!part)
        return;
    const double whole = length(to - from);
    const Vec2 along = unit(to - from);
    const double first = std::floor(whole * part->begin / period) * period;
    const int count = int(std::min(whole * part->end - first, length(size_) * 2) / period);
    for (int index = 0; index <= count; ++index) {
        const double start = first + index * period;
        stroke(from + along * start, from + along * std::min(start + dash, whole), radius, colour);
    }
}

void Canvas::outline(const std::vector<Vec2>& ring, double radius, Colour colour)
{
    for (std::size_t index = 0; index < ring.size(); ++index)
        stroke(ring[index], ring[(index + 1) % ring.size()], radius, colour);
}

void Canvas::streak(const std::array<Vec2, 2>& ends, const std::array<double, 2>& opacities,
                    double radius, Colour colour)
{
    const auto& [from, to] = ends;
    const auto part = visiblePart(from, to, radius + 1);
    if (!part)
        return;
    use(streaks_);
    const Vec2 sideways = perpendicular(unit(to - from));
    const Vec2 size{{0, radius * pixelRatio_}};
    for (const Vec2& corner : quadCorners) {
        const double share = corner.x() == 0 ? part->begin : part->end;
        const double across = (2 * corner.y() - 1) * (size.y() + 0.5);
        add((from + (to - from) * share) * pixelRatio_ + sideways * across, colour,
            {{opacities[0] + (opacities[1] - opacities[0]) * share, across}}, size);
    }
}

void Canvas::fill(const std::vector<std::vector<Vec2>>& rings, Colour colour)
{
    if (rings.empty())
        return;
    if (!vertices_.empty() && vertices_.back().colour != colour)
        flush();
    use(flat_, Blending::ThroughStencil);
    const Box picture{{}, size_};
    for (const std::vector<Vec2>& ring : rings) {
        // Holes wind against the outer ring, whichever way round each was given.
        const bool isTurned = isClockwise(ring) == (&ring == &rings.front());
        forEachEar(ring, [&](const Vec2& first, const Vec2& tip, const Vec2& last) {
            if (!Box::between(first, last).united({tip, tip}).overlaps(picture))
                return;
            for (const Vec2& corner : {first, isTurned ? last : tip, isTurned ? tip : last})
                add(corner * pixelRatio_, colour);
        });
    }
}

void Canvas::facet(const std::vector<Vec2>& corners, Colour colour)
{
    use(flat_);
    for (std::size_t index = 2; index < corners.size(); ++index) {
        for (const std::size_t corner : {std::size_t{0}, index - 1, index})
            add(corners[corner] * pixelRatio_, colour);
    }
}

void Canvas::dart(const Vec2& centre, const Vec2& heading, double span, double width, Colour colour)
{
    if (!isNearPicture(centre, span))
        return;
    use(darts_);
    const double level = length(heading);
    const double endOn = std::max(1 - level * level, 0.0);
    const Vec2 size
        = Vec2{{span * std::max(level, 0.05), width / 2 * (1 - endOn * endOn / 2)}} * pixelRatio_;
    const double girth = endOn > 0.1 ? 0.4 * width * endOn * pixelRatio_ : 0;
    const Vec2 back = level > 0 ? -heading / level : Vec2{{1, 0}};
    const Vec2 tip = centre * pixelRatio_ - back * (0.55 * size.x());
    const auto addCorner = [&](const Vec2& local) {
        add(tip + back * local.x() + perpendicular(back) * local.y(), colour, local, size, girth);
    };

    if (endOn > 0.5) { // The body may stand out from the wings.
        const double reach = std::max(girth, size.y()) + fringe;
        for (const Vec2& corner : quadCorners)
            addCorner(
                {{corner.x() * (size.x() + 2 * reach) - reach, (2 * corner.y() - 1) * reach}});
        return;
    }
    // The triangle whose sides lie a fringe outside the dart's.
    const double front = -fringe * length(size) / size.y();
    const double rear = size.x() + 2 * fringe;
    const double side = (rear - front) * size.y() / size.x();
    for (const Vec2& local : {Vec2{{front, 0}}, Vec2{{rear, side}}, Vec2{{rear, -side}}})
        addCorner(local);
}

void Canvas::speck(const Vec2& centre, double radius, Colour colour)
{
    if (!isNearPicture(centre, radius))
        return;
    use(specks_);
    add(centre * pixelRatio_, colour, {}, {{0, radius * pixelRatio_}});
}

void Canvas::ball(const Vec2& centre, double radius, Colour colour)
{
    if (!isNearPicture(centre, radius))
        return;
    use(balls_);
    const Box shown = inDevicePixels(Box::around(centre, radius + 2));
    for (const Vec2& corner : quadCorners) {
        const Vec2 pixel = pointIn(shown, corner);
        add(pixel, colour, pixel - centre * pixelRatio_, {{0, radius * pixelRatio_}});
    }
}

} // namespace volery
