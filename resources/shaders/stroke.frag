#version 330 core

// Everything within a radius of a segment that runs along x from the origin.
noperspective in vec2 local;
flat in vec2 size; // length, radius
flat in vec4 tint;
out vec4 pixel;

void main()
{
    float gap = length(vec2(local.x - clamp(local.x, 0.0, size.x), local.y)) - size.y;
    pixel = vec4(tint.rgb, tint.a * clamp(0.5 - gap, 0.0, 1.0));
}
