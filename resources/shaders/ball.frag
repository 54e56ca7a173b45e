#version 330 core

// A ball lit from the upper left or, if its colour is translucent, a bubble.
noperspective in vec2 local;
flat in vec2 size; // unused, radius
flat in vec4 tint;
out vec4 pixel;

void main()
{
    float cover = clamp(0.5 + size.y - length(local), 0.0, 1.0);
    vec2 across = local / size.y;
    vec3 normal = vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
    float light = max(dot(normal, vec3(-0.45, -0.55, 0.7)), 0.0);
    float rim = 1.0 - normal.z;
    pixel = tint.a == 1.0 ? vec4(tint.rgb * (0.5 + 0.8 * light), cover)
                          : vec4(tint.rgb, tint.a * (0.12 + rim * rim * rim) * cover);
}
