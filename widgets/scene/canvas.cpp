#include "widgets/scene/canvas.h"

#include <epoxy/gl.h>

#include <algorithm>

namespace volery {

namespace {

/// Bounds the vertex buffer, however many agents there are.
constexpr std::size_t largestBatch = 1 << 18;

/// Counts in the stencil how often the triangles wind round each pixel, then paints each pixel with
/// a count once. So triangles may stray outside their polygon, and overlapping polygons unite.
void drawThroughStencil(const VertexBatch& triangles)
{
    glEnable(GL_STENCIL_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 0xff);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    triangles.draw();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    triangles.draw();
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

void Canvas::clip(const std::optional<Box>& box)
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

std::optional<Stretch> Canvas::visiblePart(const Vec2& from, const Vec2& to, double margin) const
{
    return Box{{}, size_}.padded(margin).clip(from, to - from);
}

bool Canvas::isNearPicture(const Vec2& point, double margin) const
{
    return point.x() > -margin && point.x() < size_.x() + margin && point.y() > -margin
        && point.y() < size_.y() + margin;
}

Box Canvas::inDevicePixels(const Box& box) const
{
    const auto snapped = [&](const Vec2& point) {
        return Vec2::of([&](int axis) {
            return std::round(std::clamp(point[axis], -2.0, size_[axis] + 2) * pixelRatio_);
        });
    };
    return {snapped(box.low), snapped(box.high)};
}

void Canvas::use(VertexBatch& batch, Blending blending)
{
    if (&batch != batch_ || blending != blending_ || vertices_.size() > largestBatch)
        flush();
    batch_ = &batch;
    blending_ = blending;
}

void Canvas::add(const Vec2& devicePixel, Colour colour, const Vec2& local, const Vec2& size,
                 double girth)
{
    vertices_.push_back({{float(devicePixel.x()), float(devicePixel.y())},
                         {float(local.x()), float(local.y()), float(size.x()), float(size.y())},
                         colour,
                         float(girth)});
}

void Canvas::flush()
{
    if (vertices_.empty())
        return;
    batch_->load(vertices_, width_, height_);
    vertices_.clear();
    if (blending_ == Blending::Opaque)
        glDisable(GL_BLEND);
    else
        glEnable(GL_BLEND);
    if (blending_ == Blending::ThroughStencil)
        drawThroughStencil(*batch_);
    else
        batch_->draw();
}

} // namespace volery
