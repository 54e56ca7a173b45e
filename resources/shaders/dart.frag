#version 330 core

// A notched arrowhead. x runs back from its tip, and y across it. Its round body shows as it turns
// towards the viewer or away, and is all that is left of it when it is end on.
noperspective in vec2 local;
flat in vec2 size;   // length, half of the width
flat in float girth; // the body's radius
flat in vec4 tint;
out vec4 pixel;

const float notch = 0.26; // As a share of the length.

void main()
{
    vec2 point = vec2(local.x, abs(local.y));
    float flank = dot(point, normalize(vec2(-size.y, size.x)));
    float tail = dot(point - size, normalize(vec2(size.y, -notch * size.x)));
    float body = length(point - vec2((1.0 - notch) * size.x, 0.0)) - girth;
    float gap = girth > 0.0 ? min(max(flank, tail), body) : max(flank, tail);
    pixel = vec4(tint.rgb, tint.a * clamp(0.5 - gap, 0.0, 1.0));
}
