#include "widgets/film/offscreen_context.h"

#include "volery/base/error.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QThread>

namespace volery {

namespace {

class BorrowedContext : public OffscreenContext {
public:
    explicit BorrowedContext(SpareSurface surface)
        : surface_(std::move(surface))
    {
        context_.setFormat(coreFormat());
    }

    bool begin()
    {
        return context_.create() && !context_.isOpenGLES()
            && context_.format().version() >= std::pair(3, 3)
            && context_.makeCurrent(surface_.get());
    }

private:
    SpareSurface surface_;
    QOpenGLContext context_;
};

} // namespace

QSurfaceFormat coreFormat()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL); // Left to choose, Qt may take OpenGL ES.
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

SpareSurface spareSurface()
{
    if (QThread::currentThread() != QCoreApplication::instance()->thread()
        || QGuiApplication::platformName() == "offscreen")
        return nullptr;
    SpareSurface surface(new QOffscreenSurface, [](QOffscreenSurface* old) { old->deleteLater(); });
    surface->setFormat(coreFormat());
    surface->create();
    return surface;
}

std::unique_ptr<OffscreenContext> OffscreenContext::make(const SpareSurface& spare)
{
    if (auto context = makeEglContext())
        return context;
    if (spare) {
        if (auto borrowed = std::make_unique<BorrowedContext>(spare); borrowed->begin())
            return borrowed;
    }
    throw InputError("videos and images need OpenGL 3.3 through EGL, and this machine offers none. "
                     "Install Mesa (on Debian: libegl1 and libgl1-mesa-dri).");
}

} // namespace volery
