#version 330 core

noperspective in vec2 local; // in texels
flat in vec2 size;           // of the image
uniform sampler2D image;
out vec4 pixel;

void main()
{
    pixel = texture(image, local / size);
}
