#pragma once

#include "widgets/scene/scene_style.h"

#include <array>
#include <list>
#include <memory>
#include <span>

namespace volery {

struct Vertex {
    std::array<float, 2> position; ///< Device pixels from the top left.
    std::array<float, 4> measures; ///< As the shape's fragment shader describes them.
    Colour colour;
    float girth; ///< For darts alone.
};

/// One shader program with its vertex buffer. The OpenGL context that it was made in must be
/// current whenever it is used or destroyed.
class VertexBatch {
public:
    enum class Primitive { Triangles, Points };

    /// `shader` names a fragment shader in the resources. Throws RunError if it does not compile.
    explicit VertexBatch(const char* shader, Primitive primitive = Primitive::Triangles);
    VertexBatch(const VertexBatch&) = delete;
    VertexBatch& operator=(const VertexBatch&) = delete;
    ~VertexBatch();

    /// Makes this the batch in use, with these vertices, for a picture of this many pixels.
    void load(std::span<const Vertex> vertices, int width, int height);
    void draw() const;

private:
    Primitive primitive_;
    unsigned program_;
    unsigned layout_ = 0;
    unsigned buffer_ = 0;
    int count_ = 0;
};

/// One image on the graphics card, with the same need of its context.
class Texture {
public:
    Texture();
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    /// Makes this the texture in use, with these pixels.
    void load(const Image& image) const;
    void use() const;

private:
    unsigned name_ = 0;
};

/// Images that are sent to the graphics card once, however often they are drawn.
class KeptTextures {
public:
    /// The longest side that the current context takes.
    static int mostAcross();

    /// Makes the image's texture the one in use, and frees those of images that are no more.
    void use(const std::shared_ptr<const Image>& image);

private:
    struct Kept {
        std::weak_ptr<const Image> image;
        Texture texture;
    };

    std::list<Kept> kept_;
};

} // namespace volery
