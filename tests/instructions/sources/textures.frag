#version 460
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform sampler2DMS samples;
layout(binding = 4) uniform sampler2D plane;
layout(location = 0) centroid in vec3 at;
layout(location = 0) out vec4 colour;
void main() {
    colour = texture(line, at.x, 0.5) + textureLod(volume, at, 2.0) + texture(shadow, at);
    colour += textureGradOffset(plane, at.xy, dFdx(at.xy), dFdy(at.xy), ivec2(1, -1));
    colour += texelFetch(samples, ivec2(at.xy), gl_SampleID) + textureGather(plane, at.xy, 2);
    if (colour.a < 1e-6) discard;
}
