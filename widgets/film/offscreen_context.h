#pragma once

#include <memory>

class QOffscreenSurface;

namespace volery {

/// What the window system's OpenGL draws on. Only the application's thread can make one.
using SpareSurface = std::shared_ptr<QOffscreenSurface>;

/// Null on another thread, and without a window system.
SpareSurface spareSurface();

/// OpenGL 3.3 with no window, current on the thread that makes it for as long as it lives. That
/// thread must have no other context.
class OffscreenContext {
public:
    /// From EGL, which needs no display, or else through `spare`. Throws InputError.
    static std::unique_ptr<OffscreenContext> make(const SpareSurface& spare);

    virtual ~OffscreenContext() = default;
};

} // namespace volery
