#include "widgets/scene/canvas.h"

#include <epoxy/gl.h>

namespace volery {

void Canvas::picture(const ScreenBox& box, const std::shared_ptr<const Image>& image,
                     double opacity)
{
    const Vec2 extent = (box.bottomRight - box.topLeft) * pixelRatio_;
    if (!(extent.x() > 0 && extent.y() > 0))
        return;
    flush();
    const auto [low, high] = inDevicePixels(box);
    const Vec2 second{{high.x(), low.y()}};
    const Vec2 fourth{{low.x(), high.y()}};
    for (const Vec2& pixel : {low, second, high, low, high, fourth}) {
        const Vec2 offset = pixel - box.topLeft * pixelRatio_;
        add(pixel, Colour().withOpacity(opacity),
            {{offset.x() / extent.x(), 1 - offset.y() / extent.y()}});
    }
    keptTextures_.use(image);
    pictures_.load(vertices_, width_, height_);
    vertices_.clear();
    glEnable(GL_BLEND);
    pictures_.draw();
}

} // namespace volery
