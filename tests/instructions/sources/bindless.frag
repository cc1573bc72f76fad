#version 460
#extension GL_EXT_nonuniform_qualifier : require
struct Material { vec3 shine; uint picture; mat2 skew[2]; };
layout(set = 1, binding = 0, std430) readonly buffer Materials { Material all[]; };
layout(set = 2, binding = 0) uniform texture2D pictures[];
layout(set = 2, binding = 1) uniform sampler filtering;
layout(location = 0) flat in int which;
layout(location = 0) out mediump vec4 colour;
void main() {
    Material one = all[bitfieldExtract(which, 2, 5)];
    colour = texture(sampler2D(pictures[nonuniformEXT(one.picture)], filtering), one.skew[1] * one.shine.xy);
}
