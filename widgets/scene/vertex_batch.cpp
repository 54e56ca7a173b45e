#include "widgets/scene/vertex_batch.h"

#include "volery/base/error.h"

#include <QResource>

#include <epoxy/gl.h>
#include <fmt/core.h>

namespace volery {

namespace {

void attachShader(GLuint program, GLenum stage, const char* name)
{
    const QByteArray source = QResource(QString(":/shaders/") + name).uncompressedData();
    const char* text = source.constData();
    const auto length = static_cast<GLint>(source.size());
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, &length);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint linkProgram(const char* fragmentShader)
{
    const GLuint program = glCreateProgram();
    attachShader(program, GL_VERTEX_SHADER, "shape.vert");
    attachShader(program, GL_FRAGMENT_SHADER, fragmentShader);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE)
        return program;

    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    throw RunError(
        fmt::format("The graphics driver refused the shader {}: {}", fragmentShader, log.data()));
}

void declareAttribute(GLuint location, GLint components, GLenum type, GLuint offset)
{
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* start = reinterpret_cast<const void*>(std::uintptr_t{offset});
    glVertexAttribPointer(location, components, type, type != GL_FLOAT, sizeof(Vertex), start);
}

} // namespace

VertexBatch::VertexBatch(const char* shader, Primitive primitive)
    : primitive_(primitive)
    , program_(linkProgram(shader))
{
    glGenVertexArrays(1, &layout_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    declareAttribute(0, 2, GL_FLOAT, offsetof(Vertex, position));
    declareAttribute(1, 4, GL_FLOAT, offsetof(Vertex, measures));
    declareAttribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
    declareAttribute(3, 1, GL_FLOAT, offsetof(Vertex, girth));
}

VertexBatch::~VertexBatch()
{
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &layout_);
    glDeleteProgram(program_);
}

void VertexBatch::load(std::span<const Vertex> vertices, int width, int height)
{
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "viewSize"), float(width), float(height));
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                 GL_STREAM_DRAW);
    count_ = static_cast<int>(vertices.size());
}

void VertexBatch::draw() const
{
    glDrawArrays(primitive_ == Primitive::Points ? GL_POINTS : GL_TRIANGLES, 0, count_);
}

Texture::Texture()
{
    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Texture::~Texture()
{
    glDeleteTextures(1, &name_);
}

void Texture::load(const Image& image) const
{
    use();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.columns, image.rows, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
}

void Texture::use() const
{
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, name_);
}

int KeptTextures::mostAcross()
{
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

void KeptTextures::use(const std::shared_ptr<const Image>& image)
{
    kept_.remove_if([](const Kept& kept) { return kept.image.expired(); });
    for (const Kept& kept : kept_) {
        if (kept.image.lock() == image) {
            kept.texture.use();
            return;
        }
    }
    kept_.emplace_back().image = image;
    kept_.back().texture.load(*image);
}

} // namespace volery
