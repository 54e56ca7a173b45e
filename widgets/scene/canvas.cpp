#include "widgets/scene/canvas.h"

#include <epoxy/gl.h>

#include <algorithm>

namespace volery {

namespace {

/// Device pixels round a shape, in which its edge fades out.
constexpr double fringe = 0.75;

/// Bounds the vertex buffer, however many agents there are.
constexpr std::size_t largestBatch = 1 << 18;

/// The corners of a quadrilateral's two triangles, as shares along and across it.
constexpr std::array<Vec2, 6> quadCorners{
    {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 0}}, {{1, 1}}, {{0, 1}}}};

double twiceSignedArea(const std::vector<Vec2>& ring)
{
    double sum = 0;
    for (std::size_t index = 2; index < ring.size(); ++index)
        sum += cross(ring[index - 1] - ring[0], ring[index] - ring[0]);
    return sum;
}

/// Counts in the stencil how often the fans wind round each pixel, then paints each pixel with
/// a count once. So no polygon is triangulated, and overlapping ones unite.
void drawThroughStencil(const Batch& fans)
{
    glEnable(GL_STENCIL_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 0xff);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    fans.draw();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    fans.draw();
    glDisable(GL_STENCIL_TEST);
}

} // namespace

void Canvas::begin(const Vec2& size, double pixelRatio, Colour background)
{
    size_ = size;
    pixelRatio_ = pixelRatio;
    width_ = static_cast<int>(std::lround(size.x() * pixelRatio));
    height_ = static_cast<int>(std::lround(size.y() * pixelRatio));

    glViewport(0, 0, width_, height_);
    glClearColor(float(background.red) / 255, float(background.green) / 255,
                 float(background.blue) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void Canvas::end()
{
    clip(std::nullopt);
}

void Canvas::clip(const std::optional<ScreenBox>& box)
{
    flush();
    if (!box) {
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    const auto [low, high] = inDevicePixels(*box);
    glEnable(GL_SCISSOR_TEST);
    glScissor(int(low.x()), height_ - int(high.y()), int(high.x() - low.x()),
              int(high.y() - low.y()));
}

void Canvas::box(const ScreenBox& box, Colour colour)
{
    use(Mode::Boxes);
    const ScreenBox pixels = inDevicePixels(box);
    const Vec2 size = pixels.bottomRight - pixels.topLeft;
    for (const Vec2& corner : quadCorners) {
        const Vec2 offset
            = Vec2::of([&](int axis) { return corner[axis] * std::max(size[axis], 1.0); });
        add(pixels.topLeft + offset, colour);
    }
}

void Canvas::stroke(const Vec2& from, const Vec2& to, double radius, Colour colour)
{
    const auto part = visiblePart(from, to, radius + 1);
    if (!part)
        return;
    use(Mode::Strokes);
    const Vec2 start = (from + (to - from) * part->first) * pixelRatio_;
    const Vec2 size
        = Vec2{{length(to - from) * (part->second - part->first), radius}} * pixelRatio_;
    const Vec2 along = from == to ? Vec2{{1, 0}} : unit(to - from);
    const double reach = size.y() + fringe;
    for (const Vec2& corner : quadCorners) {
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
    const double first = std::floor(whole * part->first / period) * period;
    const int count = int(std::min(whole * part->second - first, length(size_) * 2) / period);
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

void Canvas::fill(const std::vector<std::vector<Vec2>>& rings, Colour colour)
{
    if (rings.empty())
        return;
    if (!vertices_.empty() && vertices_.back().colour != colour)
        flush();
    use(Mode::Fills);
    for (const std::vector<Vec2>& ring : rings) {
        // Holes wind against the outer ring, whichever way round each was given.
        const std::size_t turned = (twiceSignedArea(ring) > 0) == (&ring == &rings.front()) ? 0 : 1;
        for (std::size_t index = 2; index < ring.size(); ++index) {
            for (const std::size_t corner : {std::size_t{0}, index - 1 + turned, index - turned})
                add(ring[corner] * pixelRatio_, colour);
        }
    }
}

void Canvas::dart(const Vec2& centre, const Vec2& axis, double width, Colour colour)
{
    const double span = length(axis);
    if (!isNearPicture(centre, span))
        return;
    use(Mode::Darts);
    const Vec2 size = Vec2{{span, width / 2}} * pixelRatio_;
    const Vec2 back = -axis / span;
    const Vec2 tip = (centre + axis * 0.55) * pixelRatio_;

    // The triangle whose sides lie a fringe outside the dart's.
    const double slope = size.y() / size.x();
    const double front = -fringe * length(size) / size.y();
    const double rear = size.x() + 2 * fringe;
    const double side = (rear - front) * slope;
    for (const Vec2& local : {Vec2{{front, 0}}, Vec2{{rear, side}}, Vec2{{rear, -side}}})
        add(tip + back * local.x() + perpendicular(back) * local.y(), colour, local, size);
}

void Canvas::speck(const Vec2& centre, double radius, Colour colour)
{
    if (!isNearPicture(centre, radius))
        return;
    use(Mode::Specks);
    add(centre * pixelRatio_, colour, {}, {{0, radius * pixelRatio_}});
}

std::optional<std::pair<double, double>> Canvas::visiblePart(const Vec2& from, const Vec2& to,
                                                             double margin) const
{
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double run = to[axis] - from[axis];
        const double low = -margin - from[axis];
        const double high = size_[axis] + margin - from[axis];
        if (run != 0) {
            first = std::max(first, std::min(low / run, high / run));
            last = std::min(last, std::max(low / run, high / run));
        } else if (low > 0 || high < 0) {
            return std::nullopt;
        }
    }
    return first <= last ? std::optional(std::pair(first, last)) : std::nullopt;
}

bool Canvas::isNearPicture(const Vec2& point, double margin) const
{
    return point.x() > -margin && point.x() < size_.x() + margin && point.y() > -margin
        && point.y() < size_.y() + margin;
}

ScreenBox Canvas::inDevicePixels(const ScreenBox& box) const
{
    const auto snapped = [&](const Vec2& point) {
        return Vec2::of([&](int axis) {
            return std::round(std::clamp(point[axis], -2.0, size_[axis] + 2) * pixelRatio_);
        });
    };
    return {snapped(box.topLeft), snapped(box.bottomRight)};
}

void Canvas::use(Mode mode)
{
    if (mode != mode_ || vertices_.size() > largestBatch)
        flush();
    mode_ = mode;
}

void Canvas::add(const Vec2& devicePixel, Colour colour, const Vec2& local, const Vec2& size)
{
    vertices_.push_back({{float(devicePixel.x()), float(devicePixel.y())},
                         {float(local.x()), float(local.y()), float(size.x()), float(size.y())},
                         colour});
}

void Canvas::flush()
{
    if (vertices_.empty())
        return;
    Batch& batch = mode_ == Mode::Strokes ? strokes_
                 : mode_ == Mode::Darts   ? darts_
                 : mode_ == Mode::Specks  ? specks_
                                          : flat_;
    batch.load(vertices_, width_, height_);
    vertices_.clear();
    // Boxes are opaque and cover most of the picture, so they are spared the blending.
    if (mode_ == Mode::Boxes)
        glDisable(GL_BLEND);
    else
        glEnable(GL_BLEND);
    if (mode_ == Mode::Fills)
        drawThroughStencil(batch);
    else
        batch.draw();
}

} // namespace volery
