#version 460
#extension GL_AMD_shader_trinary_minmax : require
#extension GL_AMD_gcn_shader : require
layout(input_attachment_index = 0, binding = 0) uniform subpassInput below;
layout(location = 0, index = 1) out vec4 colour;
void main() {
    vec4 seen = subpassLoad(below);
    colour = vec4(mid3(seen.r, seen.g, seen.b), cubeFaceIndexAMD(seen.rgb), fract(seen.a), 1);
}
