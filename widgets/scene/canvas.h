#pragma once

#include "volery/geometry/box.h"
#include "widgets/scene/vertex_batch.h"

#include <optional>

namespace volery {

/// Paints anti-aliased shapes, in the order given, into the current OpenGL 3.3 framebuffer, which
/// needs a stencil buffer. Points and lengths are in logical pixels from the top left, so a box's
/// `low` is its top left corner.
///
/// Edges are smoothed by distance in the shaders, and shapes are expanded here and not instanced,
/// since multisampling and instancing are both slow in software OpenGL.
class Canvas {
public:
    void begin(const Vec2& size, double pixelRatio, Colour background);
    void end();

    /// Confines what follows to `box`, or frees it again.
    void clip(const std::optional<Box>& box);

    /// Snapped to whole device pixels, and never less than one wide.
    void box(const Box& box, Colour colour);

    /// Stretched smoothly over `box`, and opaque.
    void image(const Box& box, const Image& image);

    /// As `image`, but translucent: its colours are multiplied by their alpha. It stays on the
    /// graphics card for as long as it lives, and may be `KeptTextures::mostAcross` pixels a side.
    void picture(const Box& box, const std::shared_ptr<const Image>& image, double opacity);

    /// Everything within `radius` of a segment.
    void stroke(const Vec2& from, const Vec2& to, double radius, Colour colour);
    void dashes(const Vec2& from, const Vec2& to, double radius, Colour colour);
    void outline(const std::vector<Vec2>& ring, double radius, Colour colour);

    /// One piece of a translucent line, with an opacity for each end.
    void streak(const std::array<Vec2, 2>& ends, const std::array<double, 2>& opacities,
                double radius, Colour colour);

    /// The inside of the first ring less that of the others. Its edge needs an outline to be
    /// smooth.
    void fill(const std::vector<std::vector<Vec2>>& rings, Colour colour);

    /// A convex polygon, which is quicker than a fill. Its edge is not smooth either.
    void facet(const std::vector<Vec2>& corners, Colour colour);

    /// `heading` is shorter than 1 for a dart that points partly into the picture or out of it.
    void dart(const Vec2& centre, const Vec2& heading, double span, double width, Colour colour);
    void speck(const Vec2& centre, double radius, Colour colour);

    /// Solid if `colour` is opaque, and else a bubble.
    void ball(const Vec2& centre, double radius, Colour colour);

private:
    /// Opaque shapes cover most of the picture, so they are spared the blending.
    enum class Blending { Opaque, Translucent, ThroughStencil };

    /// The part of a segment within `margin` of the picture, as shares of its length.
    std::optional<Stretch> visiblePart(const Vec2& from, const Vec2& to, double margin) const;
    bool isNearPicture(const Vec2& point, double margin) const;
    Box inDevicePixels(const Box& box) const;

    void use(VertexBatch& batch, Blending blending = Blending::Translucent);
    void add(const Vec2& devicePixel, Colour colour, const Vec2& local = {}, const Vec2& size = {},
             double girth = 0);
    void flush();

    VertexBatch flat_{"flat.frag"};
    VertexBatch images_{"image.frag"};
    VertexBatch enlargedImages_{"enlarged_image.frag"};
    VertexBatch strokes_{"stroke.frag"};
    VertexBatch streaks_{"streak.frag"};
    VertexBatch darts_{"dart.frag"};
    VertexBatch specks_{"speck.frag", VertexBatch::Primitive::Points};
    VertexBatch balls_{"ball.frag"};
    VertexBatch pictures_{"picture.frag"};
    Texture texture_;
    KeptTextures keptTextures_;

    VertexBatch* batch_ = &flat_; ///< What `vertices_` are for.
    Blending blending_ = Blending::Opaque;
    std::vector<Vertex> vertices_;
    Vec2 size_;
    double pixelRatio_ = 1;
    int width_ = 0; ///< In device pixels.
    int height_ = 0;
};

} // namespace volery
