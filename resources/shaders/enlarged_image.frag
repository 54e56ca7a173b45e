#version 330 core

// Smooths by a cubic B-spline, which shows no trace of the grid, in four linear look-ups.
noperspective in vec2 local; // in texels
flat in vec2 size;           // of the image
uniform sampler2D image;
out vec4 pixel;

void main()
{
    vec2 texel = floor(local - 0.5);
    vec2 past = local - 0.5 - texel;
    vec2 rest = 1.0 - past;
    vec2 first = rest * rest * rest / 6.0;
    vec2 last = past * past * past / 6.0;
    vec2 second = 2.0 / 3.0 - past * past + 3.0 * last;
    vec2 nearShare = first + second;
    vec2 low = (texel - 0.5 + second / nearShare) / size;
    vec2 high = (texel + 1.5 + last / (1.0 - nearShare)) / size;
    pixel = mix(mix(texture(image, high), texture(image, vec2(low.x, high.y)), nearShare.x),
                mix(texture(image, vec2(high.x, low.y)), texture(image, low), nearShare.x),
                nearShare.y);
}
