#pragma once

#include <memory>

class QOffscreenSurface;
class QSurfaceFormat;

namespace volery {

/// What the renderer needs of a context, in the window and off it.
QSurfaceFormat coreFormat();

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

/// Null if EGL offers none. It has a source file of its own because Qt's OpenGL headers clash with
/// epoxy's.
std::unique_ptr<OffscreenContext> makeEglContext();

} // namespace volery
