#version 460
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 colour;
layout(push_constant) uniform Camera { mat4 view; layout(row_major) mat3 turn; } camera;
void main() {
    colour = tint.bgra * float(gl_InstanceIndex);
    gl_Position = camera.view * vec4(inverse(camera.turn) * position, 1.0);
    gl_ClipDistance[0] = -0.25;
}
