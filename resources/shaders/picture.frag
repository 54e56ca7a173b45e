#version 330 core

// The image's colours come multiplied by their alpha, so that smoothing leaves no dark fringes.
noperspective in vec2 local; // as shares of the image
flat in vec4 tint;
uniform sampler2D image;
out vec4 pixel;

void main()
{
    vec4 texel = texture(image, local);
    pixel = vec4(texel.rgb / max(texel.a, 0.001), texel.a * tint.a);
}
