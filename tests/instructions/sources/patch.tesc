#version 460
layout(vertices = 4) out;
layout(location = 0) patch out vec2 centre;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[gl_InvocationID] = clamp(length(gl_in[0].gl_Position), 1.0, 64.0);
    centre = vec2(0.5);
}
