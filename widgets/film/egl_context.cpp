#include "widgets/film/offscreen_context.h"

#include <epoxy/egl.h>

#include <array>
#include <vector>

namespace volery {

namespace {

class EglContext : public OffscreenContext {
public:
    EglContext(EGLDisplay display, EGLContext context)
        : display_(display)
        , context_(context)
    {
    }

    // The display stays, since every context of the process shares it.
    ~EglContext() override
    {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        eglReleaseThread();
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

bool offers(const char* extension)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
}

std::unique_ptr<OffscreenContext> contextOn(EGLenum platform, void* device)
{
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr)
        || !eglBindAPI(EGL_OPENGL_API))
        return nullptr;
    constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
    EGLContext context
        = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT)
        return nullptr;
    auto made = std::make_unique<EglContext>(display, context);
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return nullptr;
    return made;
}

std::vector<EGLDeviceEXT> devices()
{
    constexpr EGLint most = 16;
    std::vector<EGLDeviceEXT> found(most);
    EGLint count = 0;
    if (offers("EGL_EXT_platform_device") && offers("EGL_EXT_device_enumeration"))
        eglQueryDevicesEXT(most, found.data(), &count);
    found.resize(count);
    return found;
}

} // namespace

std::unique_ptr<OffscreenContext> makeEglContext()
{
    // epoxy aborts at a call that nothing provides, so each is asked for first.
    if (!epoxy_has_egl() || !offers("EGL_EXT_platform_base"))
        return nullptr;
    if (offers("EGL_MESA_platform_surfaceless")) {
        if (auto context = contextOn(EGL_PLATFORM_SURFACELESS_MESA, nullptr))
            return context;
    }
    for (EGLDeviceEXT device : devices()) {
        if (auto context = contextOn(EGL_PLATFORM_DEVICE_EXT, device))
            return context;
    }
    return nullptr;
}

} // namespace volery
