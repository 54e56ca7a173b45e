#pragma once

#include <array>
#include <cstdint>

namespace volery {

/// What a `Canvas` paints into when there is no window. It is bound for as long as it lives, and
/// its OpenGL context must be current for as long.
class FrameBuffer {
public:
    /// Throws InputError if the driver cannot give this size.
    FrameBuffer(int width, int height);
    FrameBuffer(const FrameBuffer&) = delete;
    FrameBuffer& operator=(const FrameBuffer&) = delete;
    ~FrameBuffer();

    /// As opaque red, green, blue and alpha, row after row from the top. Throws RunError if the
    /// driver has failed to draw something.
    void read(std::uint8_t* pixels) const;

private:
    void release();

    int width_;
    int height_;
    unsigned name_ = 0;
    std::array<unsigned, 2> planes_{}; ///< Colour and stencil.
};

} // namespace volery
