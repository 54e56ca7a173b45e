#pragma once

#include "widgets/film/offscreen_context.h"

namespace volery {

/// Null if EGL offers none. It has a file of its own because Qt's OpenGL headers clash with
/// epoxy's.
std::unique_ptr<OffscreenContext> makeEglContext();

} // namespace volery
