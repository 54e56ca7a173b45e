#version 330 core

flat in vec2 size; // unused, radius
flat in vec4 tint;
out vec4 pixel;

void main()
{
    float gap = length(gl_PointCoord - 0.5) * (2.0 * size.y + 1.0) - size.y;
    pixel = vec4(tint.rgb, tint.a * clamp(0.5 - gap, 0.0, 1.0));
}
