#version 330 core

// A piece of a line, cut square so that it joins the next without overlapping it.
noperspective in vec2 local; // opacity, distance from the middle
flat in vec2 size;           // unused, radius
flat in vec4 tint;
out vec4 pixel;

void main()
{
    pixel = vec4(tint.rgb, tint.a * local.x * clamp(0.5 + size.y - abs(local.y), 0.0, 1.0));
}
