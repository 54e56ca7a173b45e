#include "widgets/viewport/opengl.h"

#include "widgets/film/offscreen_context.h"

#include <QCoreApplication>
#include <QOpenGLContext>

namespace volery {

void requestOpenGl()
{
    QSurfaceFormat::setDefaultFormat(coreFormat());
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

std::optional<QString> openGlProblem()
{
    QOpenGLContext context;
    const bool exists = context.create();
    const QSurfaceFormat format = context.format();
    if (exists && !context.isOpenGLES() && format.version() >= std::pair(3, 3))
        return std::nullopt;

    const QString offered = exists ? QString("only OpenGL %1%2.%3")
                                         .arg(context.isOpenGLES() ? "ES " : "")
                                         .arg(format.majorVersion())
                                         .arg(format.minorVersion())
                                   : "none";
    return QObject::tr("The window needs OpenGL 3.3, and this display offers %1. Update the "
                       "graphics driver, or install Mesa and set LIBGL_ALWAYS_SOFTWARE=1. "
                       "volery-cli runs scenarios without it.")
        .arg(offered);
}

} // namespace volery
