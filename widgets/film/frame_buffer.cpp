#include "widgets/film/frame_buffer.h"

#include "volery/base/error.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace volery {

namespace {

int longestBufferSide()
{
    GLint buffer = 0;
    GLint texture = 0;
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    return std::min({buffer, texture, viewport[0], viewport[1]});
}

} // namespace

FrameBuffer::FrameBuffer(int width, int height)
    : width_(width)
    , height_(height)
{
    if (std::max(width, height) > longestBufferSide()) {
        throw InputError(fmt::format("this graphics driver draws at most {} pixels a side. Choose "
                                     "a smaller size, or set LIBGL_ALWAYS_SOFTWARE=1.",
                                     longestBufferSide()));
    }
    glGenFramebuffers(1, &name_);
    glBindFramebuffer(GL_FRAMEBUFFER, name_);
    glGenRenderbuffers(2, planes_.data());
    const auto attach = [&](GLuint plane, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, plane);
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, plane);
    };
    attach(planes_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(planes_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    if (glGetError() != GL_NO_ERROR
        || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        release();
        throw InputError(
            fmt::format("the graphics driver has no room for a picture of {}x{}.", width, height));
    }
}

FrameBuffer::~FrameBuffer()
{
    release();
}

void FrameBuffer::read(std::uint8_t* pixels) const
{
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw RunError(error == GL_OUT_OF_MEMORY
                           ? "the graphics driver has run out of memory."
                           : fmt::format("the graphics driver reports error {:#x}.", error));

    constexpr std::uint32_t opaque
        = std::bit_cast<std::uint32_t>(std::array<std::uint8_t, 4>{0, 0, 0, 255});
    auto* const first = reinterpret_cast<std::uint32_t*>(pixels);
    for (std::ptrdiff_t row = 0; row < (height_ + 1) / 2; ++row) {
        std::uint32_t* upper = first + row * width_;
        std::uint32_t* lower = first + (height_ - 1 - row) * width_;
        for (int column = 0; column < width_; ++column)
            upper[column] = std::exchange(lower[column], upper[column] | opaque) | opaque;
    }
}

void FrameBuffer::release()
{
    glDeleteFramebuffers(1, &name_);
    glDeleteRenderbuffers(2, planes_.data());
}

} // namespace volery
