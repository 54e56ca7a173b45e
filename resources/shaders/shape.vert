#version 330 core

// Positions are in device pixels from the top left. What `measures` holds is up to each shape.
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 measures;
layout(location = 2) in vec4 colour;
layout(location = 3) in float bodyRadius;

uniform vec2 viewSize;

noperspective out vec2 local;
flat out vec2 size;
flat out float girth;
flat out vec4 tint;

void main()
{
    local = measures.xy;
    size = measures.zw;
    girth = bodyRadius;
    tint = colour;
    gl_PointSize = 2.0 * size.y + 1.0;
    gl_Position = vec4((position / viewSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
