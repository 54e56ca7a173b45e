#pragma once

#include "widgets/editor/pieces.h"
#include "widgets/scene/camera.h"
#include "widgets/scene/scene_style.h"

namespace volery {

class Canvas;
struct Theme;

/// Draws what the editor shows over the picture. Points are in world coordinates.
class Sketch {
public:
    enum class Tone { Usual, Faint, Refused };
    enum class Knob { Square, Round, Small, Diamond };

    Sketch(Canvas& canvas, const Camera& camera, const Theme& theme);

    /// A translucent fill with an outline.
    void shape(const Shape& shape, Tone tone = Tone::Usual);
    void pieces(const Pieces& pieces, Tone tone = Tone::Usual);

    /// A hairline.
    void line(const Vec2& from, const Vec2& to, Tone tone = Tone::Usual);
    void knob(const Vec2& at, Knob knob, bool isFilled = false);
    void snapMark(const Vec2& at);

    /// Dots, thinned out until they are far enough apart to be seen.
    void grid(double spacing);

private:
    Colour colourOf(Tone tone) const;
    void shapes(const std::vector<const Shape*>& shapes, Tone tone);

    Canvas& canvas_;
    const Camera& camera_;
    const SceneStyle& style_;
    Colour accent_;
};

} // namespace volery
