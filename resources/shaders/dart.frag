#version 330 core

// A notched arrowhead. x runs back from its tip, and y across it.
noperspective in vec2 local;
flat in vec2 size; // length, half of the width
flat in vec4 tint;
out vec4 pixel;

const float notch = 0.26; // As a share of the length.

void main()
{
    vec2 point = vec2(local.x, abs(local.y));
    float flank = dot(point, normalize(vec2(-size.y, size.x)));
    float tail = dot(point - size, normalize(vec2(size.y, -notch * size.x)));
    pixel = vec4(tint.rgb, tint.a * clamp(0.5 - max(flank, tail), 0.0, 1.0));
}
